#pragma once

#include <string_view>

#include "client/input/input_event.hpp"
#include "client/view/hud/scaled_canvas.hpp"

namespace farplane {

// The menus' colours, beside the HUD's.
namespace ink {
inline constexpr PaletteIndex bright = palette_index(Ramp::grey, 15);
inline constexpr PaletteIndex plain = palette_index(Ramp::steel, 14);
inline constexpr PaletteIndex quiet = palette_index(Ramp::steel, 11);
inline constexpr PaletteIndex faint = palette_index(Ramp::steel, 5);
inline constexpr PaletteIndex accent = palette_index(Ramp::cyan, 12);
inline constexpr PaletteIndex warm = palette_index(Ramp::fire, 11);
}  // namespace ink

// Menus are laid out in dots: squares of whole pixels, of which a frame holds at least 320x200 and usually 480x270.
struct DotGrid {
    int scale = 1;  // framebuffer pixels to a dot
    Size size;

    [[nodiscard]] Point dot_at(PointerPosition pixel) const { return {pixel.x / scale, pixel.y / scale}; }
};

inline constexpr Size smallest_dots{320, 200};
inline constexpr Size usual_dots{480, 270};

// `samples` is as in FrameLayout.
[[nodiscard]] DotGrid dot_grid(Size picture, int samples = 1);

// That of a 960x540 picture, for pointer events that come before anything is drawn.
[[nodiscard]] constexpr DotGrid default_dot_grid() { return {.scale = 2, .size = usual_dots}; }

// Draws as the HUD does, at the menus' scale and with what only they need.
struct MenuCanvas : ScaledCanvas {
    MenuCanvas(const Canvas& on, const Font& letters, DotGrid dots)
        : ScaledCanvas(on, letters, dots.scale), canvas(on), font(letters), grid(dots) {}

    Canvas canvas;
    const Font& font;
    DotGrid grid;

    [[nodiscard]] Rect pixels(Rect area) const;

    // Dithers from one shade at the left to another at the right.
    void gradient(Rect area, Ramp ramp, int from_shade, int to_shade, Blend blend) const;

    // Cut short to `width`, and aligned within it. Returns the x after it.
    int write(Point at, int width, std::string_view text, PaletteIndex colour, Align align = Align::left,
              int size = 1) const;
};

}  // namespace farplane
