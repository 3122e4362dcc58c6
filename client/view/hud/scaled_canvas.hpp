#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "client/render/camera.hpp"
#include "client/render/font.hpp"
#include "shared/sim/ids.hpp"

namespace farplane {

// The HUD's colours.
namespace ink {
inline constexpr PaletteIndex white = palette_index(Ramp::grey, 15);
inline constexpr PaletteIndex text = palette_index(Ramp::grey, 14);
inline constexpr PaletteIndex label = palette_index(Ramp::steel, 14);
inline constexpr PaletteIndex rule = palette_index(Ramp::steel, 5);
inline constexpr PaletteIndex aim = palette_index(Ramp::green, 14);
inline constexpr PaletteIndex notice = palette_index(Ramp::yellow, 12);
inline constexpr PaletteIndex alarm = palette_index(Ramp::red, 13);
inline constexpr PaletteIndex black = 0;

[[nodiscard]] PaletteIndex of(Team team);
}  // namespace ink

// How many pixels of a frame make one dot of the HUD.
[[nodiscard]] int hud_scale(Size frame, bool supersampled);

// Breaks at spaces where it can. The first line starts `indent` dots in.
[[nodiscard]] std::vector<std::string> wrapped_lines(const Font& font, std::string_view text, int width,
                                                     int indent = 0);

// A Canvas for the HUD and the menus, which draws in dots. A dot is a square of whole pixels, as many as hud_scale()
// gives, so that a layout is alike in a frame of any size.
class ScaledCanvas {
public:
    static constexpr int line_height = Font::line_height;
    static constexpr Point shadow_offset{1, 1};

    ScaledCanvas(const Canvas& canvas, const Font& font, int scale) : canvas_(canvas), font_(&font), scale_(scale) {}

    [[nodiscard]] Size size() const { return {canvas_.size().width / scale_, canvas_.size().height / scale_}; }
    [[nodiscard]] Point dot_at(ScreenPoint place) const { return {place.x.floor() / scale_, place.y.floor() / scale_}; }

    // How many dots a length in the world covers at that place.
    [[nodiscard]] int dots(ScreenPoint place, Fixed units) const;

    void dot(Point at, Paint paint) const { fill({at.x, at.y, 1, 1}, paint); }
    void fill(Rect area, Paint paint) const { canvas_.fill(scaled(area), paint); }
    void outline(Rect area, Paint paint) const { canvas_.outline(scaled(area), paint, scale_); }
    void line(Point from, Point to, Paint paint) const { canvas_.line(scaled(from), scaled(to), paint, scale_); }

    // With a dark edge, to show against a planet or an explosion.
    void shadowed_line(Point from, Point to, Paint paint) const;

    void outline_polygon(std::initializer_list<Point> corners, Paint paint) const;
    void triangle(Point a, Point b, Point c, Paint paint) const;
    void ellipse(Point centre, Size radii, Paint paint) const;
    void circle(Point centre, int radius, Paint paint) const { ellipse(centre, {radius, radius}, paint); }
    void fill_ellipse(Point centre, Size radii, Paint paint) const;

    // Clockwise from straight up.
    void arc(Point centre, int radius, Angle from, Fixed degrees, Paint paint) const;

    // What is behind keeps `kept` fifteenths of its brightness.
    void darken(Rect area, int kept = 6) const { fill(area, {palette_index(Ramp::grey, kept), Blend::dim}); }

    // Filled from the left by a share from 0 to 1.
    void bar(Rect area, Fixed share, Ramp ramp) const;

    // A team's shape: red is a diamond, blue a square, and no team a triangle.
    void emblem(Point centre, int radius, Team team, Paint paint) const;

    // With a shadow. Returns the x after the text.
    int text(Point at, std::string_view text, PaletteIndex colour, Align align = Align::left, int size = 1) const;

    // Text on a dark plate, to be read over anything.
    void label(Point at, std::string_view words, PaletteIndex colour) const {
        darken({at.x - 1, at.y, width(words) + 2, line_height});
        text(at, words, colour);
    }

    [[nodiscard]] int width(std::string_view text, int size = 1) const { return font_->width(text, size); }
    [[nodiscard]] std::string fitted(std::string_view text, int width, int size = 1) const {
        return font_->fitted(text, width, size);
    }

    [[nodiscard]] std::vector<std::string> wrapped(std::string_view text, int width, int indent = 0) const {
        return wrapped_lines(*font_, text, width, indent);
    }

private:
    [[nodiscard]] Point scaled(Point p) const { return {p.x * scale_, p.y * scale_}; }
    [[nodiscard]] Size scaled(Size s) const { return {s.width * scale_, s.height * scale_}; }
    [[nodiscard]] Rect scaled(Rect r) const {
        return {r.x * scale_, r.y * scale_, r.width * scale_, r.height * scale_};
    }

    Canvas canvas_;
    const Font* font_;
    int scale_;
};

// The square that reaches `radius` from a dot each way.
[[nodiscard]] constexpr Rect square_around(Point centre, int radius) {
    return {centre.x - radius, centre.y - radius, 2 * radius + 1, 2 * radius + 1};
}

// The point at a distance from a centre, clockwise from straight up.
[[nodiscard]] Point polar(Point centre, int distance, Angle bearing);

}  // namespace farplane
