#include "client/view/hud/scaled_canvas.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#include "client/view/colours.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::view {
namespace {

constexpr struct CanvasStyle {
    // A dot gains a pixel for each so many rows of the frame, a little early, while the frame stays wide enough.
    int rows_per_pixel = 450;
    int rows_early = 200;
    int least_dots_across = 480;

    render::Paint line_shadow{render::palette_index(mesh::Ramp::grey, 4), render::Blend::dim};
    int empty_bar_shade = 2;
    int bar_shade = 10;
    int bar_highlight_shade = 13;
    int least_highlighted_bar = 3;  // its height

    // The ramps differ in brightness, so each team's text has a shade of its own.
    int red_shade = 14;
    int blue_shade = 15;
    int no_team_shade = 12;
} canvas_style;

}  // namespace

render::PaletteIndex ink::of(Team team) {
    int shade = canvas_style.no_team_shade;
    if (team == Team::red) shade = canvas_style.red_shade;
    if (team == Team::blue) shade = canvas_style.blue_shade;
    return render::palette_index(team_ramp(team), shade);
}

int hud_scale(render::Size frame, bool supersampled) {
    const int samples = supersampled ? 2 : 1;
    const render::Size shown{frame.width / samples, frame.height / samples};
    const int by_height = (shown.height + canvas_style.rows_early) / canvas_style.rows_per_pixel;
    const int by_width = shown.width / canvas_style.least_dots_across;
    return std::max(1, std::min(by_height, by_width)) * samples;
}

render::Point polar(render::Point centre, int distance, Angle bearing) {
    const Fixed reach = Fixed::from_int(distance);
    return centre + render::Point{(reach * sin(bearing)).round(), -(reach * cos(bearing)).round()};
}

int ScaledCanvas::dots(render::ScreenPoint place, Fixed units) const {
    const std::int64_t pixels = (std::int64_t{place.pixels_per_unit.raw} * units.raw) >> (2 * Fixed::fraction_bits);
    return saturate(pixels) / scale_;
}

void ScaledCanvas::shadowed_line(render::Point from, render::Point to, render::Paint paint) const {
    line(from + shadow_offset, to + shadow_offset, canvas_style.line_shadow);
    line(from, to, paint);
}

void ScaledCanvas::outline_polygon(std::initializer_list<render::Point> corners, render::Paint paint) const {
    render::Point from = *std::prev(corners.end());
    for (const render::Point to : corners) line(std::exchange(from, to), to, paint);
}

void ScaledCanvas::triangle(render::Point a, render::Point b, render::Point c, render::Paint paint) const {
    canvas_.fill_polygon(std::array{scaled(a), scaled(b), scaled(c)}, paint);
    outline_polygon({a, b, c}, paint);
}

void ScaledCanvas::ellipse(render::Point centre, render::Size radii, render::Paint paint) const {
    canvas_.outline_ellipse(scaled(centre), scaled(radii), paint, scale_);
}

void ScaledCanvas::fill_ellipse(render::Point centre, render::Size radii, render::Paint paint) const {
    canvas_.fill_ellipse(scaled(centre), scaled(radii), paint);
}

void ScaledCanvas::arc(render::Point centre, int radius, Angle from, Fixed degrees, render::Paint paint) const {
    if (degrees == 0_fx) return;
    constexpr int degrees_in_radian = 57;
    const int steps = abs(degrees).round() * radius / degrees_in_radian + 1;
    for (int step = 0; step <= steps; ++step) {
        const render::Point at = polar(centre, radius, from + Angle::from_degrees(degrees * Fixed::ratio(step, steps)));
        dot(at, paint);
    }
}

void ScaledCanvas::bar(render::Rect area, Fixed share, mesh::Ramp ramp) const {
    fill(area, render::palette_index(ramp, canvas_style.empty_bar_shade));
    if (share <= 0_fx) return;
    area.width = std::clamp((share * area.width).round(), 1, area.width);
    fill(area, render::palette_index(ramp, canvas_style.bar_shade));
    if (area.height >= canvas_style.least_highlighted_bar) {
        fill({area.x, area.y, area.width, 1}, render::palette_index(ramp, canvas_style.bar_highlight_shade));
    }
}

void ScaledCanvas::emblem(render::Point centre, int radius, Team team, render::Paint paint) const {
    const auto fill_row = [&](int row, int half_width) {
        fill({centre.x - half_width, centre.y + row, 2 * half_width + 1, 1}, paint);
    };
    switch (team) {
    case Team::red:
        for (int row = -radius; row <= radius; ++row) fill_row(row, radius - std::abs(row));
        break;
    case Team::blue:
        // Smaller, to have about the diamond's area.
        fill(square_around(centre, radius - radius / 3), paint);
        break;
    case Team::none:
        for (int row = -radius; row < radius; ++row) fill_row(row, (row + radius + 1) / 2);
        break;
    }
}

int ScaledCanvas::text(render::Point at, std::string_view text, render::PaletteIndex colour, render::Align align,
                       int size) const {
    return font_->draw(canvas_, scaled(at), text, {colour, scale_ * size, align, true}) / scale_;
}

std::vector<std::string> wrapped_lines(const render::Font& font, std::string_view text, int width, int indent) {
    std::vector<std::string> lines(1);
    int used = indent;
    for (const char32_t code : code_points(text)) {
        const std::string character = utf8({&code, 1});
        if (used + font.width(character) > width && used > 0) {
            const std::size_t space = code == U' ' ? std::string::npos : lines.back().rfind(' ');
            std::string carried;
            if (space != std::string::npos) {
                carried = lines.back().substr(space + 1);
                lines.back().resize(space);
            }
            used = font.width(carried);
            lines.push_back(std::move(carried));
            if (code == U' ') continue;
        }
        lines.back() += character;
        used += font.width(character);
    }
    return lines;
}

}  // namespace farplane::view
