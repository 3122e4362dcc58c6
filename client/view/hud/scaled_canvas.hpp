#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "client/render/camera.hpp"
#include "client/render/font.hpp"
#include "client/view/transcript.hpp"

namespace farplane::view {

// The HUD's colours.
namespace ink {
inline constexpr render::PaletteIndex white = render::palette_index(mesh::Ramp::grey, 15);
inline constexpr render::PaletteIndex text = render::palette_index(mesh::Ramp::grey, 14);
inline constexpr render::PaletteIndex label = render::palette_index(mesh::Ramp::steel, 14);
inline constexpr render::PaletteIndex rule = render::palette_index(mesh::Ramp::steel, 5);
inline constexpr render::PaletteIndex aim = render::palette_index(mesh::Ramp::green, 14);
inline constexpr render::PaletteIndex notice = render::palette_index(mesh::Ramp::yellow, 12);
inline constexpr render::PaletteIndex alarm = render::palette_index(mesh::Ramp::red, 13);
inline constexpr render::PaletteIndex black = 0;

// colour_vision.cpp keeps these three apart from each other, and from `notice` and `white`, for every kind of eye.
inline constexpr render::PaletteIndex wing = render::palette_index(mesh::Ramp::cyan, 12);
inline constexpr render::PaletteIndex ally = render::palette_index(mesh::Ramp::green, 11);
inline constexpr render::PaletteIndex foe = render::palette_index(mesh::Ramp::red, 14);
}  // namespace ink

enum class Emblem : std::uint8_t { diamond, square, triangle, chevron, ring };

// How the HUD shows whose something is: by a colour, and by a shape too.
struct Insignia {
    render::PaletteIndex colour = ink::white;
    Emblem emblem = Emblem::triangle;

    [[nodiscard]] constexpr mesh::Ramp ramp() const { return render::ramp_of(colour); }
};

// How many pixels of a frame make one dot of the HUD, at the player's choice of its size.
[[nodiscard]] int hud_scale(render::Size frame, bool supersampled, int percent = 100);

// Breaks at spaces where it can. The first line starts `indent` dots in.
[[nodiscard]] std::vector<std::string> wrapped_lines(const render::Font& font, std::string_view text, int width,
                                                     int indent = 0);

// A Canvas for the HUD and the menus, which draws in dots. A dot is a square of whole pixels, as many as hud_scale()
// gives, so that a layout is alike in a frame of any size.
class ScaledCanvas {
public:
    static constexpr int line_height = render::Font::line_height;
    static constexpr render::Point shadow_offset{1, 1};

    ScaledCanvas(const render::Canvas& canvas, const render::Font& font, int scale, Transcript* transcript = nullptr)
        : canvas_(canvas), font_(&font), scale_(scale), transcript_(transcript) {}

    [[nodiscard]] int pixels_per_dot() const { return scale_; }
    [[nodiscard]] render::Size size() const { return {canvas_.size().width / scale_, canvas_.size().height / scale_}; }
    [[nodiscard]] render::Point dot_at(render::ScreenPoint place) const {
        return {place.x.floor() / scale_, place.y.floor() / scale_};
    }

    // How many dots a length in the world covers at that place.
    [[nodiscard]] int dots(render::ScreenPoint place, Fixed units) const;

    void dot(render::Point at, render::Paint paint) const { fill({at.x, at.y, 1, 1}, paint); }
    void fill(render::Rect area, render::Paint paint) const { canvas_.fill(scaled(area), paint); }
    void outline(render::Rect area, render::Paint paint) const { canvas_.outline(scaled(area), paint, scale_); }
    void line(render::Point from, render::Point to, render::Paint paint) const {
        canvas_.line(scaled(from), scaled(to), paint, scale_);
    }

    // With a dark edge, to show against a planet or an explosion.
    void shadowed_line(render::Point from, render::Point to, render::Paint paint) const;

    void outline_polygon(std::initializer_list<render::Point> corners, render::Paint paint) const;
    void triangle(render::Point a, render::Point b, render::Point c, render::Paint paint) const;
    void ellipse(render::Point centre, render::Size radii, render::Paint paint) const;
    void circle(render::Point centre, int radius, render::Paint paint) const {
        ellipse(centre, {radius, radius}, paint);
    }
    void fill_ellipse(render::Point centre, render::Size radii, render::Paint paint) const;

    // Clockwise from straight up.
    void arc(render::Point centre, int radius, Angle from, Fixed degrees, render::Paint paint) const;

    // What is behind keeps `kept` fifteenths of its brightness.
    void darken(render::Rect area, int kept = 6) const {
        fill(area, {render::palette_index(mesh::Ramp::grey, kept), render::Blend::dim});
    }

    // Filled from the left by a share from 0 to 1.
    void bar(render::Rect area, Fixed share, mesh::Ramp ramp) const;

    // With a black edge, to show against any sky.
    void emblem(render::Point centre, int radius, Insignia insignia) const;

    // With a shadow. Returns the x after the text.
    int text(render::Point at, std::string_view text, render::PaletteIndex colour,
             render::Align align = render::Align::left, int size = 1) const;

    [[nodiscard]] int width(std::string_view text, int size = 1) const { return font_->width(text, size); }
    [[nodiscard]] std::string fitted(std::string_view text, int width, int size = 1) const {
        return font_->fitted(text, width, size);
    }

    [[nodiscard]] std::vector<std::string> wrapped(std::string_view text, int width, int indent = 0) const {
        return wrapped_lines(*font_, text, width, indent);
    }

private:
    // Each of its parts is made larger by `bleed` all round.
    void fill_emblem(render::Point centre, int radius, Emblem emblem, int bleed, render::Paint paint) const;

    [[nodiscard]] render::Point scaled(render::Point p) const { return {p.x * scale_, p.y * scale_}; }
    [[nodiscard]] render::Size scaled(render::Size s) const { return {s.width * scale_, s.height * scale_}; }
    [[nodiscard]] render::Rect scaled(render::Rect r) const {
        return {r.x * scale_, r.y * scale_, r.width * scale_, r.height * scale_};
    }

    render::Canvas canvas_;
    const render::Font* font_;
    int scale_;
    Transcript* transcript_;
};

// The square that reaches `radius` from a dot each way.
[[nodiscard]] constexpr render::Rect square_around(render::Point centre, int radius) {
    return {centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1};
}

[[nodiscard]] constexpr render::Rect padded(render::Rect box, int margin) {
    return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

// The point at a distance from a centre, clockwise from straight up.
[[nodiscard]] render::Point polar(render::Point centre, int distance, Angle bearing);

}  // namespace farplane::view
