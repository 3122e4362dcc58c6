#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "client/render/font.hpp"

namespace farplane {

// The menus' colours.
namespace ink {
inline constexpr PaletteIndex bright = palette_index(Ramp::grey, 15);
inline constexpr PaletteIndex plain = palette_index(Ramp::steel, 13);
inline constexpr PaletteIndex quiet = palette_index(Ramp::steel, 9);
inline constexpr PaletteIndex faint = palette_index(Ramp::steel, 4);
inline constexpr PaletteIndex accent = palette_index(Ramp::cyan, 12);
inline constexpr PaletteIndex warm = palette_index(Ramp::fire, 11);
}  // namespace ink

// Menus are laid out in dots: squares of whole pixels, of which a frame holds at least 320x200 and usually 480x270.
struct DotGrid {
    int scale = 1;  // framebuffer pixels to a dot
    Size size;

    [[nodiscard]] Point dot_at(Point pixel) const { return {pixel.x / scale, pixel.y / scale}; }
};

// `samples` is as in FrameLayout.
[[nodiscard]] DotGrid dot_grid(Size picture, int samples = 1);

// Draws in dots.
struct Pen {
    Canvas canvas;
    const Font& font;
    DotGrid grid;

    [[nodiscard]] Rect pixels(Rect area) const;
    void fill(Rect area, Paint paint) const { canvas.fill(pixels(area), paint); }

    // Darkens to `shade` fifteenths.
    void smoke(Rect area, int shade) const { fill(area, {palette_index(Ramp::grey, shade), Blend::dim}); }

    // Dithers from one shade at the left to another at the right.
    void sweep(Rect area, Ramp ramp, int from_shade, int to_shade, Blend blend) const;

    // Cut short to `width`, and aligned within it. Returns the x after it.
    int write(Point at, int width, std::string_view text, PaletteIndex colour, Align align = Align::left,
              int size = 1) const;
};

// Breaks at spaces, and inside a word that is wider than a line.
[[nodiscard]] std::vector<std::string> wrapped_lines(const Font& font, std::string_view text, int width);

}  // namespace farplane
