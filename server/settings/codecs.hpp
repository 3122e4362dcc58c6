#pragma once

#include "server/settings/setting.hpp"
#include "shared/config/choice.hpp"

// How each kind of value is read and written. Reading throws BadInput, and takes whatever writing gives.
namespace farplane::codecs {

template <typename Value>
struct Codec {
    Setting::Type type{};
    std::string_view placeholder;
    std::function<Value(const std::string&)> read;
    std::function<std::string(const Value&)> write;
};

[[nodiscard]] Codec<std::int64_t> number(std::int64_t low, std::int64_t high);
[[nodiscard]] Codec<std::int64_t> byte_size();
[[nodiscard]] Codec<bool> boolean();
[[nodiscard]] Codec<Duration> duration(Duration low, Duration high);
[[nodiscard]] Codec<std::string> line(std::size_t max_bytes);
[[nodiscard]] Codec<std::string> lines(std::size_t max_lines, std::size_t max_line_bytes);
[[nodiscard]] Codec<std::string> secret();
[[nodiscard]] Codec<std::string> secret_in_file();  // Cannot be written.
[[nodiscard]] Codec<std::filesystem::path> path();
[[nodiscard]] Codec<Ipv4> host();
[[nodiscard]] Codec<Cidr> range();
[[nodiscard]] Codec<PublicKey> key();
[[nodiscard]] Codec<StageWish> stage();

// The names are in the order of the enumeration.
template <typename Enum>
[[nodiscard]] Codec<Enum> choice(const std::vector<std::string>& names) {
    return {Setting::Type::text, "NAME",
            [names](const std::string& text) { return static_cast<Enum>(parse_choice(text, names)); },
            [names](const Enum& value) { return names[static_cast<std::size_t>(value)]; }};
}

}  // namespace farplane::codecs
