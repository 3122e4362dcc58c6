#pragma once

#include <string_view>

#include "client/input/input_event.hpp"
#include "client/view/hud/scaled_canvas.hpp"

namespace farplane::ui {

// The menus' colours, beside the HUD's.
namespace ink {
inline constexpr render::PaletteIndex bright = render::palette_index(mesh::Ramp::grey, 15);
inline constexpr render::PaletteIndex plain = render::palette_index(mesh::Ramp::steel, 14);
inline constexpr render::PaletteIndex quiet = render::palette_index(mesh::Ramp::steel, 11);
inline constexpr render::PaletteIndex faint = render::palette_index(mesh::Ramp::steel, 5);
inline constexpr render::PaletteIndex accent = render::palette_index(mesh::Ramp::cyan, 12);
inline constexpr render::PaletteIndex warm = render::palette_index(mesh::Ramp::fire, 11);
}  // namespace ink

// Menus are laid out in dots: squares of whole pixels, of which a frame holds at least 320x200 and usually 480x270.
struct DotGrid {
    int scale = 1;  // framebuffer pixels to a dot
    render::Size size;

    [[nodiscard]] render::Point dot_at(input::PointerPosition pixel) const {
        return {pixel.x / scale, pixel.y / scale};
    }
};

inline constexpr render::Size smallest_dots{320, 200};
inline constexpr render::Size usual_dots{480, 270};

// `samples` is as in FrameLayout.
[[nodiscard]] DotGrid dot_grid(render::Size picture, int samples = 1);

// That of a 960x540 picture, for pointer events that come before anything is drawn.
[[nodiscard]] constexpr DotGrid default_dot_grid() { return {.scale = 2, .size = usual_dots}; }

// Draws as the HUD does, at the menus' scale and with what only they need.
struct MenuCanvas : view::ScaledCanvas {
    MenuCanvas(const render::Canvas& on, const render::Font& letters, DotGrid dots)
        : view::ScaledCanvas(on, letters, dots.scale), canvas(on), font(letters), grid(dots) {}

    render::Canvas canvas;
    const render::Font& font;
    DotGrid grid;

    [[nodiscard]] render::Rect pixels(render::Rect area) const;

    // Dithers from one shade at the left to another at the right.
    void gradient(render::Rect area, mesh::Ramp ramp, int from_shade, int to_shade, render::Blend blend) const;

    // Cut short to `width`, and aligned within it. Returns the x after it.
    int write(render::Point at, int width, std::string_view text, render::PaletteIndex colour,
              render::Align align = render::Align::left, int size = 1) const;
};

}  // namespace farplane::ui
