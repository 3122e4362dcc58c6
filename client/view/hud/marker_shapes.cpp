#include "client/view/hud/marker_shapes.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "client/view/contact_style.hpp"
#include "client/view/hud/wording.hpp"

namespace farplane::view {
namespace {

constexpr struct MarkerStyle {
    PerLayout least_radius{5, 3};
    Fraction greatest_radius{1, 8};  // of the frame's height
    Fraction bracket_arm{1, 3};      // of the radius
    PerLayout shortest_arm{4, 3};
    int longest_arm = 9;
    int bar_height = 2;
} marker_style;

// The inner ring's radii, as shares of the frame's height, and its limit as a share of the HUD's width.
constexpr struct PointerStyle {
    Fraction across{1, 2};
    Fraction down{7, 25};
    Fraction widest{2, 5};
} pointer_style;

constexpr std::array<render::Point, 4> corner_signs{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
constexpr std::array<render::Point, 4> tip_axes{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

// Each of these makes its parts larger by `bleed` all round.
void fill_square_corners(const Hud& hud, MarkerPlace place, render::Size arm, int bleed, render::Paint paint) {
    for (const render::Point sign : corner_signs) {
        for (const render::Size size : {arm, render::Size{arm.height, arm.width}}) {
            const int x = place.at.x + (sign.x < 0 ? -place.radius : place.radius + 1 - size.width);
            const int y = place.at.y + (sign.y < 0 ? -place.radius : place.radius + 1 - size.height);
            hud.canvas.fill(padded({x, y, size.width, size.height}, bleed), paint);
        }
    }
}

void fill_diamond_corners(const Hud& hud, MarkerPlace place, int arm, int bleed, render::Paint paint) {
    for (const render::Point axis : tip_axes) {
        for (int aside = 1 - arm; aside < arm; ++aside) {
            const int out = diamond_reach(place.radius) - std::abs(aside);
            const render::Point offset{axis.x * out - axis.y * aside, axis.y * out + axis.x * aside};
            hud.canvas.fill(square_around(place.at + offset, bleed), paint);
        }
    }
}

bool is_behind_instruments(const Hud& hud, render::Point at) {
    if (at.y < hud.instruments_top()) return false;
    const std::optional<InstrumentLayout>& layout = hud.instruments;
    return layout && (hud.camera.in_cockpit || layout->radar.contains(at) || layout->ship_bank.contains(at) ||
                      layout->weapon_bank.contains(at));
}

render::Point on_inner_ring(const Hud& hud, Angle bearing) {
    const PointerStyle& style = pointer_style;
    const int across = std::min(style.across.of(hud.height()), style.widest.of(hud.area.width));
    return hud.centre() +
           render::Point{polar({}, across, bearing).x, polar({}, style.down.of(hud.height()), bearing).y};
}

// Where a line from the middle of the screen leaves the HUD's area, or meets the instruments.
render::Point on_outer_ring(const Hud& hud, Angle bearing) {
    const render::Point centre = hud.centre();
    const render::Point ray = polar({}, hud.area.width + hud.area.height, bearing);
    const int room_down = ray.y < 0 ? centre.y - hud.area.y : hud.instruments_top() - centre.y;
    const int room_across = hud.area.width / 2;
    const bool meets_a_side = std::abs(ray.x) * room_down >= std::abs(ray.y) * room_across;
    const Fraction share = meets_a_side ? Fraction{room_across, std::max(std::abs(ray.x), 1)}
                                        : Fraction{room_down, std::max(std::abs(ray.y), 1)};
    return centre + render::Point{share.of(ray.x), share.of(ray.y)};
}

}  // namespace

std::optional<MarkerPlace> marker_place(const Hud& hud, const sight::Contact& contact) {
    const auto place = hud.viewport.project(contact.pose.position);
    if (!place) return std::nullopt;
    const render::Point at = hud.canvas.dot_at(*place);
    if (!render::Rect{0, hud.area.y, hud.canvas.size().width, hud.area.height}.contains(at)) return std::nullopt;
    if (is_behind_instruments(hud, at)) return std::nullopt;

    const int radius = hud.canvas.dots(*place, sim::radius_of(hud.content(), contact.kind, contact.type));
    const int greatest = marker_style.greatest_radius.of(hud.height());
    return MarkerPlace{at, std::clamp(radius, hud.pick(marker_style.least_radius), greatest)};
}

Vec3 range_origin(const Hud& hud) { return hud.is_flying() ? hud.sight.own->pose.position : hud.camera.pose.position; }

std::string marker_name(const Hud& hud, EntityId id) {
    return hud.canvas.fitted(name_of(hud.sight, id), hud_style.longest_name.of(hud.area.width));
}

void draw_brackets(const Hud& hud, MarkerPlace place, Team team, render::PaletteIndex colour, int thickness) {
    const MarkerStyle& style = marker_style;
    const int arm = std::clamp(style.bracket_arm.of(place.radius), hud.pick(style.shortest_arm), style.longest_arm);
    if (!hud.sight.own && team == Team::red) {
        fill_diamond_corners(hud, place, arm, 1, ink::black);
        fill_diamond_corners(hud, place, arm, 0, colour);
    } else {
        fill_square_corners(hud, place, {arm, thickness}, 1, ink::black);
        fill_square_corners(hud, place, {arm, thickness}, 0, colour);
    }
}

void draw_health_bars(const Hud& hud, render::Point top_centre, int width, const sight::Contact& contact) {
    render::Rect bar{top_centre.x - width / 2, top_centre.y, width, marker_style.bar_height};
    const bool has_shield =
        contact.kind == sim::ContactKind::ship && hud.content()[ClassId{contact.type}].shield > 0_fx;
    if (has_shield) hud.canvas.bar(bar, contact.shield, mesh::Ramp::cyan);
    bar.y = bar.bottom() + 1;
    hud.canvas.bar(bar, contact.hull, contact.hull < critical_hull ? mesh::Ramp::red : mesh::Ramp::green);
}

void add_pointer(const Hud& hud, Vec3 position, PointerRing ring, Label label) {
    const Vec3 toward = unit(hud.viewport.to_camera(position));
    const Angle bearing = atan2(toward.x, toward.y);
    label.bearing = bearing;
    label.anchor = ring == PointerRing::inner ? on_inner_ring(hud, bearing) : on_outer_ring(hud, bearing);
    hud.labels.add(std::move(label));
}

}  // namespace farplane::view
