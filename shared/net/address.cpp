#include "shared/net/address.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "shared/config/parse_number.hpp"
#include "shared/net/udp_socket.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

constexpr std::size_t max_host_name_bytes = 253;

std::uint32_t mask_of(int prefix) { return static_cast<std::uint32_t>(~std::uint64_t{0} << (32 - prefix)); }

bool is_host_name(std::string_view text) {
    // Resolvers read "10.1" or "010.0.0.1" as some address, which is seldom the one that was meant.
    if (text.find_first_not_of("0123456789.") == std::string_view::npos) return parse_ipv4(text).has_value();
    const auto allowed = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '.' || c == '_'; };
    return text.size() <= max_host_name_bytes && std::ranges::all_of(text, allowed);
}

}  // namespace

bool Cidr::contains(Ipv4 host) const { return (host.bits & mask_of(prefix)) == base.bits; }

std::string to_string(Ipv4 host) {
    return fmt::format("{}.{}.{}.{}", host.bits >> 24, host.bits >> 16 & 255, host.bits >> 8 & 255, host.bits & 255);
}

std::string to_string(Address address) { return fmt::format("{}:{}", to_string(address.host), address.port); }

std::string to_string(Cidr range) {
    return range.prefix == 32 ? to_string(range.base) : fmt::format("{}/{}", to_string(range.base), range.prefix);
}

std::string to_string(const HostAndPort& name) { return fmt::format("{}:{}", name.host, name.port); }

std::optional<Ipv4> parse_ipv4(std::string_view text) {
    Ipv4 host;
    for (int left = 3; left >= 0; --left) {
        const std::size_t end = left > 0 ? text.find('.') : text.size();
        const auto number = parse_number(text.substr(0, end), 0U, 255U);
        if (end == std::string_view::npos || !number || (end > 1 && text.front() == '0')) return std::nullopt;
        host.bits = host.bits << 8 | *number;
        if (left > 0) text.remove_prefix(end + 1);
    }
    return host;
}

Cidr parse_cidr(std::string_view text) {
    const std::size_t slash = text.find('/');
    const auto host = parse_ipv4(text.substr(0, slash));
    const auto prefix = slash == std::string_view::npos ? 32 : parse_number(text.substr(slash + 1), 0U, 32U);
    if (!host || !prefix) {
        throw BadInput(fmt::format("\"{}\" is not an IPv4 address or a range such as 10.0.0.0/8", text));
    }
    return {{host->bits & mask_of(static_cast<int>(*prefix))}, static_cast<int>(*prefix)};
}

HostAndPort parse_host_and_port(std::string_view text) {
    const std::string tidy = folded(clean_text(text, 2 * max_host_name_bytes));
    const auto bad = [&](std::string_view why) { return BadInput(fmt::format("bad address \"{}\": {}", tidy, why)); };
    if (tidy.find("://") != std::string::npos) throw bad("give HOST or HOST:PORT, not a URL");
    if (std::ranges::count(tidy, ':') > 1) throw bad("IPv6 is not supported; give an IPv4 address or a name");

    const std::size_t colon = tidy.find(':');
    HostAndPort name{.host = tidy.substr(0, colon)};
    if (!is_host_name(name.host)) throw bad("give a name or an IPv4 address, then an optional :PORT");
    if (colon != std::string::npos) {
        name.port = parse_number<std::uint16_t>(tidy.substr(colon + 1), 1, UINT16_MAX).value_or(0);
        if (name.port == 0) throw bad("the port must be from 1 to 65535");
    }
    return name;
}

Address resolve(const HostAndPort& name) {
    auto host = parse_ipv4(name.host);
    if (!host) host = look_up_host(name.host);
    if (!host) throw Failure(fmt::format("unknown host \"{}\": it has no IPv4 address", name.host));
    // Replies from this machine never come from 0.0.0.0, which people copy from a server's log.
    return {*host == any_host ? loopback_host : *host, name.port};
}

}  // namespace farplane
