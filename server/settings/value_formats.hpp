#pragma once

#include "server/settings/setting.hpp"
#include "shared/config/choice.hpp"

// How each kind of value is read and written. Reading throws BadInput, and takes whatever writing gives.
namespace farplane::settings::value_formats {

template <typename Value>
struct ValueFormat {
    Setting::Type type{};
    std::string_view placeholder;
    std::function<Value(const std::string&)> read;
    std::function<std::string(const Value&)> write;
};

[[nodiscard]] ValueFormat<std::int64_t> number(std::int64_t low, std::int64_t high);
[[nodiscard]] ValueFormat<std::int64_t> byte_size();
[[nodiscard]] ValueFormat<bool> boolean();
[[nodiscard]] ValueFormat<Duration> duration(Duration low, Duration high);
[[nodiscard]] ValueFormat<std::string> line(std::size_t max_bytes);
[[nodiscard]] ValueFormat<std::string> lines(std::size_t max_lines, std::size_t max_line_bytes);
[[nodiscard]] ValueFormat<std::string> secret();
[[nodiscard]] ValueFormat<std::string> secret_url();
[[nodiscard]] ValueFormat<std::string> in_file(const ValueFormat<std::string>& format);  // Cannot be written.
[[nodiscard]] ValueFormat<std::string> keyword(const std::vector<std::string>& names);
[[nodiscard]] ValueFormat<std::filesystem::path> path();
[[nodiscard]] ValueFormat<net::IpAddress> host();
[[nodiscard]] ValueFormat<net::HostAndPort> server_name();  // The port is 0 if none is written.
[[nodiscard]] ValueFormat<std::string> directory_url();
[[nodiscard]] ValueFormat<net::Cidr> range();
[[nodiscard]] ValueFormat<net::PublicKey> key();
[[nodiscard]] ValueFormat<RoundSpec> round_spec();

// The names are in the order of the enumeration.
template <typename Enum>
[[nodiscard]] ValueFormat<Enum> choice(const std::vector<std::string>& names) {
    return {Setting::Type::text, "NAME",
            [names](const std::string& text) { return static_cast<Enum>(config::parse_choice(text, names)); },
            [names](const Enum& value) { return names[static_cast<std::size_t>(value)]; }};
}

}  // namespace farplane::settings::value_formats
