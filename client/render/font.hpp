#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "client/render/canvas.hpp"
#include "shared/system/folders.hpp"

namespace farplane::render {

enum class Align : std::uint8_t { left, centre, right };

struct TextStyle {
    Paint paint = palette_index(mesh::Ramp::grey, brightest_shade);
    int scale = 1;
    Align align = Align::left;  // Which part of the text lies at the given x.
    bool shadow = false;        // Black, one step down and to the right.
};

// The project's own proportional font: capitals 5x7, digits all of one width. It has ASCII, the accented Latin
// letters, and … ° · × ± ← ↑ → ↓ ▲ ▼ ◀ ▶ ■ ● ★ ✓. Other characters come from GNU Unifont, which is read when the first
// is needed, and without it show as a box. Text is one line of UTF-8, in the order in which it is read:
// Hebrew and Arabic are drawn from right to left.
class Font {
public:
    // At scale 1. Capitals fill rows 1 to 7 of a line, and descenders reach row 9.
    static constexpr int line_height = 10;
    static constexpr int capital_top = 1;
    static constexpr int capital_height = 7;
    static constexpr int digit_advance = 6;

    explicit Font(std::filesystem::path unifont = unifont_file());

    // Includes the gap after the last character, so widths add up.
    [[nodiscard]] int width(std::string_view text, int scale = 1) const;

    // The text, or as much of it as fits with an ellipsis after it.
    [[nodiscard]] std::string fitted(std::string_view text, int max_width, int scale = 1) const;

    // `at.y` is the top of the line. Returns the x after the last character.
    int draw(const Canvas& canvas, Point at, std::string_view text, const TextStyle& style = {}) const;

private:
    class Glyphs;
    std::shared_ptr<Glyphs> glyphs_;
};

}  // namespace farplane::render
