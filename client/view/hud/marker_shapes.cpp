#include "client/view/hud/marker_shapes.hpp"

#include <algorithm>

#include "client/view/contact_style.hpp"
#include "client/view/hud/wording.hpp"

namespace farplane::view {
namespace {

constexpr struct MarkerStyle {
    PerLayout least_radius{5, 3};
    Fraction greatest_radius{1, 8};  // of the frame's height
    Fraction bracket_arm{1, 3};      // of the radius
    int shortest_arm = 2;
    int longest_arm = 7;
    Fraction longest_label{1, 2};  // of the HUD's width
    int label_margin = 3;
    int bar_height = 2;
} marker_style;

constexpr struct ArrowStyle {
    // The oval's radii, as shares of the frame's height, and its limit as a share of the HUD's width.
    Fraction oval_across{11, 20};
    Fraction oval_down{3, 10};
    Fraction widest_oval{2, 5};
    PerLayout size{6, 4};
    Angle barb = 135_deg;
    render::Size label_gap{3, 7};
} arrow_style;

// From an oval's centre to its edge, clockwise from straight up.
render::Point on_oval(render::Size radii, Angle bearing) {
    return {polar({}, radii.width, bearing).x, polar({}, radii.height, bearing).y};
}

}  // namespace

std::optional<MarkerPlace> marker_place(const Hud& hud, const sight::Contact& contact) {
    const auto place = hud.viewport.project(contact.pose.position);
    if (!place) return std::nullopt;
    const render::Point at = hud.canvas.dot_at(*place);
    if (!render::Rect{0, hud.area.y, hud.canvas.size().width, hud.area.height}.contains(at)) return std::nullopt;

    const int radius = hud.canvas.dots(*place, sim::radius_of(hud.content(), contact.kind, contact.type));
    const int greatest = marker_style.greatest_radius.of(hud.height());
    return MarkerPlace{at, std::clamp(radius, hud.pick(marker_style.least_radius), greatest)};
}

Vec3 range_origin(const Hud& hud) { return hud.is_flying() ? hud.sight.own->pose.position : hud.camera.pose.position; }

std::string marker_name(const Hud& hud, EntityId id) {
    return hud.canvas.fitted(name_of(hud.sight, id), hud_style.longest_name.of(hud.area.width));
}

void draw_brackets(const Hud& hud, render::Point at, int radius, Team team, render::Paint paint) {
    const MarkerStyle& style = marker_style;
    const int arm = std::clamp(style.bracket_arm.of(radius), style.shortest_arm, style.longest_arm);
    for (const render::Point axis :
         {render::Point{1, 0}, render::Point{0, 1}, render::Point{-1, 0}, render::Point{0, -1}}) {
        const auto point = [&](int out, int aside) {
            return at + render::Point{axis.x * out - axis.y * aside, axis.y * out + axis.x * aside};
        };
        if (team == Team::red) {
            const int tip = diamond_reach(radius);
            hud.canvas.shadowed_line(point(tip, 0), point(tip - arm, arm), paint);
            hud.canvas.shadowed_line(point(tip, 0), point(tip - arm, -arm), paint);
        } else {
            hud.canvas.shadowed_line(point(radius, radius), point(radius - arm, radius), paint);
            hud.canvas.shadowed_line(point(radius, radius), point(radius, radius - arm), paint);
        }
    }
}

void draw_marker_label(const Hud& hud, render::Point at, std::string_view text, render::PaletteIndex colour) {
    const int margin = marker_style.label_margin;
    const std::string shown = hud.canvas.fitted(text, marker_style.longest_label.of(hud.area.width));
    const int width = hud.canvas.width(shown);
    const int rightmost = hud.canvas.size().width - width - margin;
    const int lowest = hud.area.bottom() - ScaledCanvas::line_height;
    const render::Point corner{std::max(margin, std::min(at.x - width / 2, rightmost)),
                               std::max(hud.area.y, std::min(at.y, lowest))};
    hud.canvas.label(corner, shown, colour);
}

void draw_health_bars(const Hud& hud, render::Point top_centre, int width, const sight::Contact& contact) {
    render::Rect bar{top_centre.x - width / 2, top_centre.y, width, marker_style.bar_height};
    const bool has_shield =
        contact.kind == sim::ContactKind::ship && hud.content()[ClassId{contact.type}].shield > 0_fx;
    if (has_shield) hud.canvas.bar(bar, contact.shield, mesh::Ramp::cyan);
    bar.y = bar.bottom() + 1;
    hud.canvas.bar(bar, contact.hull, contact.hull < critical_hull ? mesh::Ramp::red : mesh::Ramp::green);
}

void draw_off_screen_arrow(const Hud& hud, Vec3 position, render::PaletteIndex colour, std::string_view label) {
    const ArrowStyle& style = arrow_style;
    const Vec3 toward = unit(hud.viewport.to_camera(position));
    const Angle bearing = atan2(toward.x, toward.y);
    const render::Size oval{std::min(style.oval_across.of(hud.height()), style.widest_oval.of(hud.area.width)),
                            style.oval_down.of(hud.height())};
    const render::Point at = hud.centre() + on_oval(oval, bearing);
    const int size = hud.pick(style.size);
    hud.canvas.triangle(polar(at, size, bearing), polar(at, size, bearing + style.barb),
                        polar(at, size, bearing - style.barb), colour);

    // The label is behind the arrow, toward the middle of the screen.
    const render::Size clearance{hud.canvas.width(label) / 2 + size + style.label_gap.width,
                                 size + style.label_gap.height};
    const render::Point label_centre = at - on_oval(clearance, bearing);
    draw_marker_label(hud, label_centre - render::Point{0, ScaledCanvas::line_height / 2}, label, colour);
}

}  // namespace farplane::view
