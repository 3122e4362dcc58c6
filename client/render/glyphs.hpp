#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace farplane::render {

struct Glyph {
    std::array<std::uint16_t, 16> rows{};  // Bit 0 is the leftmost pixel.
    int advance = 0;                       // At scale 1. A mark has none.
    bool fine = false;                     // Its pixels are half the size of the font's own, as Unifont's are.
};

using GlyphTable = std::unordered_map<char32_t, Glyph>;

// What stands for a character that no font has.
inline constexpr char32_t missing_character = U'\uFFFD';

[[nodiscard]] GlyphTable own_glyphs();

// Adds the glyphs of a Unifont .hex file that the table lacks, and skips lines that are not glyphs.
void add_unifont_glyphs(std::string_view hex, GlyphTable& table);

}  // namespace farplane::render
