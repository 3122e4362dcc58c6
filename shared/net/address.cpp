#include "shared/net/address.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>

#include "shared/config/parse_number.hpp"
#include "shared/net/sockets/host_lookup.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::net {
namespace {

constexpr std::size_t max_host_name_bytes = 253;
constexpr int address_bits = 128;
constexpr int ipv4_bits = 32;
constexpr int ipv4_prefix = address_bits - ipv4_bits;
constexpr int subnet_prefix = 64;

constexpr Cidr ipv4_range(std::uint32_t bits, int prefix) { return {IpAddress::ipv4(bits), ipv4_prefix + prefix}; }

constexpr Cidr ipv4_loopback = ipv4_range(0x7F000000, 8);
constexpr Cidr link_local{IpAddress::ipv6({0xFE80}), 10};
constexpr IpAddress nat64_prefix = IpAddress::ipv6({0x64, 0xFF9B});

constexpr std::array private_ranges{
    ipv4_range(0x0A000000, 8),   // RFC 1918
    ipv4_range(0xAC100000, 12),  // RFC 1918
    ipv4_range(0xC0A80000, 16),  // RFC 1918
    ipv4_range(0xA9FE0000, 16),  // link-local
    ipv4_range(0x64400000, 10),  // the shared range, which VPNs between friends use
    link_local,
    Cidr{IpAddress::ipv6({0xFC00}), 7},  // unique local
};

bool same_first_96_bits(const IpAddress& a, const IpAddress& b) {
    return std::equal(a.bytes.begin(), a.bytes.begin() + IpAddress::ipv4_offset, b.bytes.begin());
}

// A translator in front of an IPv6-only server shows it each IPv4 client as 64:ff9b::a.b.c.d.
IpAddress without_nat64(IpAddress host) {
    if (same_first_96_bits(host, nat64_prefix)) {
        std::copy_n(any_ipv4_host.bytes.begin(), IpAddress::ipv4_offset, host.bytes.begin());
    }
    return host;
}

std::string with_port(const std::string& host, std::uint16_t port) {
    if (host.find(':') != std::string::npos) return fmt::format("[{}]:{}", host, port);
    return fmt::format("{}:{}", host, port);
}

bool is_host_name(std::string_view text) {
    // Resolvers read "10.1" or "010.0.0.1" as some address, which is seldom the one that was meant.
    if (text.find_first_not_of("0123456789.") == std::string_view::npos) return false;
    const auto allowed = [](unsigned char c) { return std::isalnum(c) || c == '-' || c == '.' || c == '_'; };
    return text.size() <= max_host_name_bytes && std::ranges::all_of(text, allowed);
}

// The interface may have been renamed or unplugged since the address was saved, which must not spoil the file it is in.
std::optional<std::string> link_local_on_any_interface(std::string_view text) {
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    const std::size_t percent = text.find('%');
    if (percent == std::string_view::npos || !is_host_name(text.substr(percent + 1))) return std::nullopt;
    const std::optional<IpAddress> host = parse_ip_address(text.substr(0, percent));
    return host && host->is_link_local() ? std::optional(std::string(text)) : std::nullopt;
}

// Where the colon before the port is. A bare IPv6 address has none, since all of its colons are its own.
std::size_t find_port_separator(std::string_view text) {
    if (text.starts_with('[')) return text.find(':', text.find(']'));
    return std::ranges::count(text, ':') == 1 ? text.find(':') : std::string_view::npos;
}

}  // namespace

bool IpAddress::is_ipv4() const { return same_first_96_bits(*this, any_ipv4_host); }
bool IpAddress::is_loopback() const {
    return *this == ipv6_loopback_host || (is_ipv4() && ipv4_loopback.contains(*this));
}
bool IpAddress::is_link_local() const { return link_local.contains(*this); }

bool IpAddress::is_private() const {
    const auto holds_this = [this](const Cidr& range) { return range.contains(*this); };
    return is_loopback() || std::ranges::any_of(private_ranges, holds_this);
}

Cidr Cidr::around(const IpAddress& host, int prefix) {
    Cidr range{.base = {host.bytes}, .prefix = prefix};
    for (std::size_t i = 0; i < range.base.bytes.size(); ++i) {
        const int bits_kept = std::clamp(prefix - 8 * static_cast<int>(i), 0, 8);
        range.base.bytes[i] &= static_cast<std::uint8_t>(0xFF00 >> bits_kept);
    }
    return range;
}

bool Cidr::contains(const IpAddress& host) const {
    const IpAddress compared = base.is_ipv4() ? without_nat64(host) : host;
    return compared.is_ipv4() == base.is_ipv4() && around(compared, prefix).base.bytes == base.bytes;
}

int Cidr::written_prefix() const { return base.is_ipv4() ? prefix - ipv4_prefix : prefix; }

Cidr client_range(const IpAddress& host) {
    const IpAddress client = without_nat64(host);
    const bool stands_alone = client.is_ipv4() || client.is_link_local() || client.is_loopback();
    return Cidr::around(client, stands_alone ? address_bits : subnet_prefix);
}

Cidr whole_clients(const Cidr& range) {
    const Cidr client = client_range(range.base);
    return range.prefix >= client.prefix ? client : range;
}

std::string to_string(const IpAddress& host) { return print_ip_address(host); }
std::string to_string(const Address& address) { return with_port(to_string(address.host), address.port); }
std::string to_string(const HostAndPort& name) { return with_port(name.host, name.port); }

std::string to_string(const Cidr& range) {
    if (range.prefix == address_bits) return to_string(range.base);
    return fmt::format("{}/{}", to_string(range.base), range.written_prefix());
}

std::optional<IpAddress> parse_ip_address(std::string_view text) {
    const bool bracketed = text.starts_with('[') && text.ends_with(']') && text.find(':') != std::string_view::npos;
    if (bracketed) text = text.substr(1, text.size() - 2);
    return read_ip_address(std::string(text));
}

Cidr parse_cidr(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::string_view host_text = text.substr(0, slash);
    const std::optional<IpAddress> host = parse_ip_address(host_text);
    const int bits = host_text.find(':') == std::string_view::npos ? ipv4_bits : address_bits;
    const std::optional<int> prefix =
        slash == std::string_view::npos ? bits : config::parse_number(text.substr(slash + 1), 0, bits);
    if (!host || !prefix) {
        throw BadInput(fmt::format("\"{}\" is not an address, or a range such as 10.0.0.0/8 or 2001:db8::/32", text));
    }
    return Cidr::around(*host, address_bits - bits + *prefix);
}

HostAndPort parse_host_and_port(std::string_view text) {
    const std::string tidy = folded(clean_text(text, 2 * max_host_name_bytes));
    const auto bad = [&](std::string_view why) { return BadInput(fmt::format("bad address \"{}\": {}", tidy, why)); };
    if (tidy.find("://") != std::string::npos) throw bad("give HOST or HOST:PORT, not a URL");

    const std::size_t separator = find_port_separator(tidy);
    HostAndPort name{.host = tidy.substr(0, separator)};
    if (const std::optional<IpAddress> address = parse_ip_address(name.host)) {
        name.host = to_string(*address);
    } else if (const std::optional<std::string> link_local_text = link_local_on_any_interface(name.host)) {
        name.host = *link_local_text;
    } else if (!is_host_name(name.host)) {
        throw bad("give a name or an address, then an optional :PORT, as in 192.0.2.7:32000 or [2001:db8::7]:32000");
    }
    if (separator != std::string::npos) {
        name.port = config::parse_number<std::uint16_t>(tidy.substr(separator + 1), 1, UINT16_MAX).value_or(0);
        if (name.port == 0) throw bad("the port must be from 1 to 65535");
    }
    return name;
}

std::vector<IpAddress> interleave_families(const std::vector<IpAddress>& hosts) {
    std::vector<IpAddress> first_family;
    std::vector<IpAddress> other_family;
    std::ranges::partition_copy(hosts, std::back_inserter(first_family), std::back_inserter(other_family),
                                [&](const IpAddress& host) { return host.is_ipv4() == hosts.front().is_ipv4(); });
    std::vector<IpAddress> in_turn;
    for (std::size_t i = 0; in_turn.size() < hosts.size(); ++i) {
        if (i < first_family.size()) in_turn.push_back(first_family[i]);
        if (i < other_family.size()) in_turn.push_back(other_family[i]);
    }
    return in_turn;
}

std::vector<Address> resolve(const HostAndPort& name) {
    const std::optional<IpAddress> literal = parse_ip_address(name.host);

    // People copy these from a server's log, but no reply ever comes from them.
    if (literal == any_ipv4_host || literal == any_host) return {{loopback_host, name.port}};
    if (literal) return {{*literal, name.port}};

    std::vector<Address> addresses;
    for (const IpAddress& host : interleave_families(look_up_host(name.host))) addresses.push_back({host, name.port});
    if (addresses.empty()) throw Failure(fmt::format("unknown host \"{}\": it has no address", name.host));
    return addresses;
}

}  // namespace farplane::net
