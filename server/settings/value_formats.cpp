#include "server/settings/value_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "shared/config/parse_number.hpp"
#include "shared/config/quantity.hpp"
#include "shared/directory/directory_url.hpp"
#include "shared/http/http_client.hpp"
#include "shared/net/built_in_directory.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/system/folders.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::settings::value_formats {
namespace {

using Type = Setting::Type;
using Text = const std::string&;

constexpr std::size_t max_secret_bytes = 128;
constexpr std::size_t max_url_bytes = 2048;
constexpr std::size_t max_secret_file_bytes = 4096;

constexpr double max_byte_size = 1e15;

// Cleaning never cuts the text: at worst, each bad byte becomes the three bytes of U+FFFD.
std::string tidy(Text text) { return clean_text(text, 3 * text.size()); }
std::string unchanged(Text text) { return text; }
std::string decimal(const std::int64_t& value) { return std::to_string(value); }

std::string read_line(Text text, std::size_t max_bytes) {
    std::string line = tidy(text);
    if (line.size() > max_bytes)
        throw BadInput(fmt::format("a line may have {} bytes, not {}", max_bytes, line.size()));
    return line;
}

std::string read_secret(Text text) {
    if (text.size() > max_secret_bytes) throw BadInput(fmt::format("a password may have {} bytes", max_secret_bytes));
    if (printable(text) != text) throw BadInput("a password must be one line of UTF-8 text");
    return text;
}

}  // namespace

ValueFormat<std::int64_t> number(std::int64_t low, std::int64_t high) {
    const auto read = [low, high](Text written) {
        const std::string text = tidy(written);
        if (const auto value = config::parse_number(text, low, high)) return *value;
        throw BadInput(fmt::format("must be a whole number from {} to {}, not \"{}\"", low, high, text));
    };
    return {Type::number, "N", read, decimal};
}

ValueFormat<std::int64_t> byte_size() {
    static constexpr std::array<std::pair<std::string_view, std::int64_t>, 9> units = {{{"", 1},
                                                                                        {"b", 1},
                                                                                        {"kb", 1000},
                                                                                        {"mb", 1'000'000},
                                                                                        {"gb", 1'000'000'000},
                                                                                        {"tb", 1'000'000'000'000},
                                                                                        {"kib", 1 << 10},
                                                                                        {"mib", 1 << 20},
                                                                                        {"gib", 1 << 30}}};
    const auto read = [](Text written) {
        const std::string text = folded(tidy(written));
        const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
        const std::string name = tidy(text.substr(digits));
        for (const auto& [unit, size] : units) {
            const auto count =
                config::parse_number(text.substr(0, digits), 0.0, max_byte_size / static_cast<double>(size));
            if (count && name == unit) return static_cast<std::int64_t>(*count * static_cast<double>(size));
        }
        throw BadInput(fmt::format("\"{}\" is not a size: write one like 500MB or 2GB", written));
    };
    return {Type::quantity, "SIZE", read, decimal};
}

ValueFormat<bool> boolean() {
    const auto read = [](Text text) {
        // In pairs, so the odd positions mean true.
        const std::vector<std::string> names = {"false", "true", "no", "yes", "off", "on", "0", "1"};
        return config::parse_choice(tidy(text), names) % 2 == 1;
    };
    return {Type::boolean, "[BOOL]", read, [](const bool& value) { return value ? "true" : "false"; }};
}

ValueFormat<Duration> duration(Duration low, Duration high) {
    const auto read = [low, high](Text text) {
        const Duration value = config::parse_duration(text);
        if (value >= low && value <= high) return value;
        throw BadInput(fmt::format("must be from {} to {}, not {}", config::format_duration(low),
                                   config::format_duration(high), text));
    };
    return {Type::quantity, "TIME", read, config::format_duration};
}

ValueFormat<std::string> line(std::size_t max_bytes) {
    const auto read = [max_bytes](Text text) {
        std::string line = read_line(text, max_bytes);
        if (line.empty()) throw BadInput("must not be empty");
        return line;
    };
    return {Type::text, "TEXT", read, unchanged};
}

ValueFormat<std::string> lines(std::size_t max_lines, std::size_t max_line_bytes) {
    const auto read = [max_lines, max_line_bytes](Text text) {
        std::istringstream stream(text);
        std::string joined;
        std::size_t count = 0;
        for (std::string line; std::getline(stream >> std::ws, line);) {
            joined += (count++ > 0 ? "\n" : "") + read_line(line, max_line_bytes);
        }
        if (count > max_lines) throw BadInput(fmt::format("may have {} lines, not {}", max_lines, count));
        return joined;
    };
    return {Type::text, "TEXT", read, unchanged};
}

ValueFormat<std::string> secret() { return {Type::secret, "TEXT", read_secret, unchanged}; }

// No error repeats the address.
ValueFormat<std::string> secret_url() {
    const auto read = [](Text text) {
        if (text.size() > max_url_bytes) throw BadInput(fmt::format("an address may have {} bytes", max_url_bytes));
        if (!text.empty()) http::check_url(text);
        return text;
    };
    return {Type::secret, "URL", read, unchanged};
}

ValueFormat<std::string> keyword(const std::vector<std::string>& names) {
    const auto read = [names](Text text) { return names[config::parse_choice(tidy(text), names)]; };
    return {Type::text, "NAME", read, unchanged};
}

ValueFormat<std::string> in_file(const ValueFormat<std::string>& format) {
    const auto read = [read_contents = format.read](Text file) {
        constexpr std::string_view blank = " \t\r\n";
        std::string text = read_text_file(expand_home(file), max_secret_file_bytes);
        text.erase(text.find_last_not_of(blank) + 1);
        text.erase(0, text.find_first_not_of(blank));
        // Or a secret that failed to be filled in would open the server to everyone.
        if (text.empty()) throw BadInput(fmt::format("{} is empty", file));
        return read_contents(text);
    };
    return {Type::path, "FILE", read, nullptr};
}

ValueFormat<std::filesystem::path> path() {
    const auto read = [](Text text) {
        if (text.empty()) throw BadInput("must not be empty");
        return expand_home(text);
    };
    return {Type::path, "PATH", read, [](const std::filesystem::path& path) { return path.string(); }};
}

ValueFormat<net::IpAddress> host() {
    const auto read = [](Text text) {
        if (const auto host = folded(text) == "localhost" ? net::loopback_host : net::parse_ip_address(tidy(text)))
            return *host;
        throw BadInput(
            fmt::format("\"{}\" is not an address, such as :: for all, 0.0.0.0 for all of IPv4, or 127.0.0.1", text));
    };
    return {Type::text, "ADDR", read, [](const net::IpAddress& host) { return net::to_string(host); }};
}

ValueFormat<net::HostAndPort> server_name() {
    const auto read = [](Text written) {
        const std::string text = tidy(written);
        net::HostAndPort name = net::parse_host_and_port(text);
        if (net::parse_ip_address(text) || text.find(':') == std::string::npos) name.port = 0;
        return name;
    };
    const auto write = [](const net::HostAndPort& name) { return name.port == 0 ? name.host : to_string(name); };
    return {Type::text, "HOST[:PORT]", read, write};
}

ValueFormat<std::string> directory_url() {
    const auto read = [](Text text) {
        const bool wants_built_in = folded(tidy(text)) == "built-in";
        if (wants_built_in && net::built_in_directory().empty()) {
            throw BadInput("this build has no directory of its own: give a URL");
        }
        return to_string(directory::parse_directory_url(wants_built_in ? net::built_in_directory() : text));
    };
    return {Type::text, "URL", read, unchanged};
}

ValueFormat<net::Cidr> range() {
    const auto read = [](Text written) {
        const std::string text = tidy(written);
        const net::Cidr range = net::parse_cidr(text);
        // One slip of a finger lies between 203.0.113.7/32 and 203.0.113.7/2, which is a quarter of the internet.
        const std::string host = text.substr(0, text.find('/'));
        if (net::parse_ip_address(host)->bytes != range.base.bytes) {
            throw BadInput(fmt::format("\"{}\" is ambiguous: write {} for the one address, or {} for the whole range",
                                       text, host, net::to_string(range)));
        }
        return range;
    };
    return {Type::text, "CIDR", read, [](const net::Cidr& range) { return net::to_string(range); }};
}

ValueFormat<net::PublicKey> key() {
    const auto read = [](Text text) {
        if (const auto key = net::parse_public_key(tidy(text))) return *key;
        throw BadInput(fmt::format("\"{}\" is not a player's key: `farplane identity` prints its 64 digits", text));
    };
    return {Type::text, "KEY", read, [](const net::PublicKey& key) { return net::to_string(key); }};
}

ValueFormat<RoundSpec> round_spec() {
    const auto read = [](Text text) {
        const std::size_t plus = text.find('+');
        const std::string round = text.substr(0, plus);
        const std::size_t colon = round.find(':');
        return RoundSpec{folded(tidy(round.substr(0, colon))),
                         colon == std::string::npos ? "" : tidy(round.substr(colon + 1)),
                         plus == std::string::npos ? "" : tidy(text.substr(plus + 1))};
    };
    const auto write = [](const RoundSpec& round_spec) {
        return round_spec.mode + (round_spec.arena.empty() ? "" : ":" + round_spec.arena) +
               (round_spec.rule_set.empty() ? "" : "+" + round_spec.rule_set);
    };
    return {Type::text, "MODE[:ARENA][+RULES]", read, write};
}

}  // namespace farplane::settings::value_formats
