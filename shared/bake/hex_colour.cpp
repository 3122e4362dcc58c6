#include "shared/bake/hex_colour.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cstdint>

namespace farplane::bake {

mesh::Rgb parse_colour(const config::TomlValue& value) {
    const std::string text = value.text();
    std::uint32_t rgb = 0;
    const char* end = text.data() + text.size();
    if (text.size() != 7 || text[0] != '#' || std::from_chars(&text[1], end, rgb, 16).ptr != end) {
        value.fail(fmt::format("must be a colour such as \"#ff8000\", not \"{}\"", text));
    }
    return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb)};
}

std::string hex_of(mesh::Rgb colour) {
    return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

}  // namespace farplane::bake
