#include "client/view/hud/pen.hpp"

#include <array>
#include <cstdlib>
#include <utility>

#include "client/view/colours.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {

PaletteIndex ink::of(Team team) {
    return palette_index(team_ramp(team), team == Team::blue ? 15 : team == Team::red ? 14 : 12);
}

int hud_scale(Size frame, bool supersampled) {
    const int samples = supersampled ? 2 : 1;
    return std::max(1, std::min((frame.height / samples + 200) / 450, frame.width / samples / 480)) * samples;
}

Point polar(Point centre, int distance, Angle bearing) {
    const Fixed reach = Fixed::from_int(distance);
    return centre + Point{(reach * sin(bearing)).round(), -(reach * cos(bearing)).round()};
}

int Pen::dots(ScreenPoint place, Fixed units) const {
    return saturate(std::int64_t{place.pixels_per_unit.raw} * units.raw >> 2 * Fixed::fraction_bits) / scale_;
}

void Pen::loop(std::initializer_list<Point> corners, Paint paint) const {
    Point from = *std::prev(corners.end());
    for (const Point to : corners) line(std::exchange(from, to), to, paint);
}

void Pen::triangle(Point a, Point b, Point c, Paint paint) const {
    canvas_.fill_polygon(std::array{scaled(a), scaled(b), scaled(c)}, paint);
    loop({a, b, c}, paint);
}

void Pen::ellipse(Point centre, Size radii, Paint paint) const {
    canvas_.outline_ellipse(scaled(centre), scaled(radii), paint, scale_);
}

void Pen::fill_ellipse(Point centre, Size radii, Paint paint) const {
    canvas_.fill_ellipse(scaled(centre), scaled(radii), paint);
}

void Pen::arc(Point centre, int radius, Angle from, Fixed degrees, Paint paint) const {
    constexpr int degrees_in_radian = 57;
    const int steps = abs(degrees).round() * radius / degrees_in_radian + 1;
    for (int step = 0; degrees != 0_fx && step <= steps; ++step) {
        const Point at = polar(centre, radius, from + Angle::from_degrees(degrees * Fixed::ratio(step, steps)));
        fill({at.x, at.y, 1, 1}, paint);
    }
}

void Pen::bar(Rect area, Fixed share, Ramp ramp) const {
    fill(area, palette_index(ramp, 2));
    if (share <= 0_fx) return;
    area.width = std::clamp((share * area.width).round(), 1, area.width);
    fill(area, palette_index(ramp, 10));
    if (area.height > 2) fill({area.x, area.y, area.width, 1}, palette_index(ramp, 13));
}

void Pen::emblem(Point centre, int radius, Team team, Paint paint) const {
    const int reach = team == Team::blue ? radius - radius / 3 : radius;
    for (int row = -reach; row <= (team == Team::none ? reach - 1 : reach); ++row) {
        const int half = team == Team::red ? reach - std::abs(row) : team == Team::blue ? reach : (row + reach + 1) / 2;
        fill({centre.x - half, centre.y + row, 2 * half + 1, 1}, paint);
    }
}

int Pen::text(Point at, std::string_view text, PaletteIndex colour, Align align, int size) const {
    return font_->draw(canvas_, scaled(at), text, {colour, scale_ * size, align, true}) / scale_;
}

std::vector<std::string> wrapped_lines(const Font& font, std::string_view text, int width, int indent) {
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

}  // namespace farplane
