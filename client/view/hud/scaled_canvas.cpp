#include "client/view/hud/scaled_canvas.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#include "client/render/classic_mode.hpp"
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
} canvas_style;

}  // namespace

// However large it is asked to be, the HUD keeps as many dots as Classic has.
int hud_scale(render::Size frame, bool supersampled, int percent) {
    const int samples = supersampled ? 2 : 1;
    const render::Size shown{frame.width / samples, frame.height / samples};
    const int by_height = (shown.height + canvas_style.rows_early) / canvas_style.rows_per_pixel;
    const int by_width = shown.width / canvas_style.least_dots_across;
    const int usual = std::max(1, std::min(by_height, by_width));
    const int largest = std::min(shown.width / render::classic_size.width, shown.height / render::classic_size.height);
    return std::max(1, std::min((usual * percent + 50) / 100, largest)) * samples;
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
    if (transcript_) transcript_->push_back({{}, area, render::palette_index(ramp, canvas_style.bar_shade)});
    fill(area, render::palette_index(ramp, canvas_style.empty_bar_shade));
    if (share <= 0_fx) return;
    area.width = std::clamp((share * area.width).round(), 1, area.width);
    fill(area, render::palette_index(ramp, canvas_style.bar_shade));
    if (area.height >= canvas_style.least_highlighted_bar) {
        fill({area.x, area.y, area.width, 1}, render::palette_index(ramp, canvas_style.bar_highlight_shade));
    }
}

void ScaledCanvas::emblem(render::Point centre, int radius, Insignia insignia) const {
    fill_emblem(centre, radius, insignia.emblem, 1, ink::black);
    fill_emblem(centre, radius, insignia.emblem, 0, insignia.colour);
}

void ScaledCanvas::fill_emblem(render::Point centre, int radius, Emblem emblem, int bleed, render::Paint paint) const {
    const auto part = [&](render::Rect area) {
        fill(padded({centre.x + area.x, centre.y + area.y, area.width, area.height}, bleed), paint);
    };
    const auto row = [&](int y, int half_width) { part({-half_width, y, 2 * half_width + 1, 1}); };
    switch (emblem) {
    case Emblem::diamond:
        for (int y = -radius; y <= radius; ++y) row(y, radius - std::abs(y));
        break;
    case Emblem::square:
        // Smaller, to have about the diamond's area.
        part(square_around({}, radius - radius / 3));
        break;
    case Emblem::triangle:
        for (int y = -radius; y < radius; ++y) row(y, (y + radius + 1) / 2);
        break;
    case Emblem::chevron:
        for (int x = -radius; x <= radius; ++x) part({x, radius / 2 - std::abs(x), 1, radius > 1 ? 2 : 1});
        break;
    case Emblem::ring:
        for (const int side : {-radius, radius}) {
            row(side, radius - 1);
            part({side, 1 - radius, 1, 2 * radius - 1});
        }
        break;
    }
}

int ScaledCanvas::text(render::Point at, std::string_view text, render::PaletteIndex colour, render::Align align,
                       int size) const {
    const int end = font_->draw(canvas_, scaled(at), text, {colour, scale_ * size, align, true}) / scale_;
    if (transcript_ && !text.empty()) {
        const int top = render::Font::capital_top * size;
        const int length = width(text, size);
        transcript_->push_back(
            {std::string(text), {end - length, at.y + top, length, line_height * size - top}, colour});
    }
    return end;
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
