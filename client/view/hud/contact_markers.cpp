#include <algorithm>
#include <cstdlib>
#include <functional>

#include "client/view/colours.hpp"
#include "client/view/contact_style.hpp"
#include "client/view/hud/marker_shapes.hpp"

// The markers on ships, turrets, mines and pickups. Enemies have brackets, and allies only their team's emblem. A
// spectator has no allies, and is shown names.

namespace farplane::view {
namespace {

constexpr struct ContactMarkerStyle {
    PerLayout most{20, 10};  // the nearest: more would hide the ships themselves
    Fixed pickup_range = 2500_fx;
    Fixed threat_range = 1500_fx;
    Fixed least_presence = 0.5_fx;
    int gap = 4;  // from the brackets to what is above or below them

    Fade distance_by_range{.none = 1500_fx, .full = 5000_fx};
    Interval shade_by_distance{14_fx, 10_fx};
    PerLayout ally_radius{2, 1};
    int pickup_radius = 2;
    int pickup_shade = 10;
    int kill_cam_bar_width = 22;

    Fixed name_range = 1500_fx;
    render::Size name_clearance{60, 30};  // a ship is not named if a nearer marker is this close to it
} contact_marker_style;

struct ContactMarker {
    const sight::Contact* contact;
    MarkerPlace place;
    Fixed range;
};

bool has_marker(const Hud& hud, const sight::Contact& contact, const sight::Contact* target) {
    const ContactMarkerStyle& style = contact_marker_style;
    if (contact.id == hud.camera.subject || &contact == target) return false;
    if (hud.is_kill_cam()) return hud.is_own(contact.id);
    const auto is_near = [&](Fixed range) {
        return hud.is_flying() && within(contact.pose.position, range_origin(hud), range);
    };
    switch (style_of(contact.kind).marker) {
    case MarkerRule::always: return contact.presence > style.least_presence;
    case MarkerRule::as_nearby_pickup: return is_near(style.pickup_range);
    case MarkerRule::as_nearby_threat: return !are_allies(contact.team, hud.own_team()) && is_near(style.threat_range);
    case MarkerRule::never: break;
    }
    return false;
}

// A cross for a repair, and a round standing in a box for ammunition.
void draw_pickup_icon(const Hud& hud, render::Point at, sim::PickupKind kind) {
    const int radius = contact_marker_style.pickup_radius;
    const render::PaletteIndex colour = render::palette_index(pickup_ramp(kind), contact_marker_style.pickup_shade);
    hud.canvas.line(at - render::Point{0, radius}, at + render::Point{0, radius}, colour);
    switch (kind) {
    case sim::PickupKind::repair:
        hud.canvas.line(at - render::Point{radius, 0}, at + render::Point{radius, 0}, colour);
        break;
    case sim::PickupKind::ammunition:
        hud.canvas.outline({at.x - radius, at.y, 2 * radius + 1, radius + 1}, colour);
        break;
    }
}

void draw_contact_marker(const Hud& hud, const ContactMarker& marker, bool is_named) {
    const ContactMarkerStyle& style = contact_marker_style;
    const sight::Contact& contact = *marker.contact;
    const auto [at, radius] = marker.place;
    const render::Point clear_of_brackets{0, diamond_reach(radius) + style.gap};
    const render::Point above = at - clear_of_brackets;
    if (contact.kind == sim::ContactKind::pickup) {
        draw_pickup_icon(hud, above, static_cast<sim::PickupKind>(contact.type));
        return;
    }
    if (!hud.is_kill_cam() && are_allies(contact.team, hud.own_team())) {
        hud.canvas.emblem(above, hud.pick(style.ally_radius), contact.team, ink::of(contact.team));
        return;
    }
    const int shade = style.shade_by_distance.at(style.distance_by_range.at(marker.range)).round();
    draw_brackets(hud, at, radius + 1, contact.team, render::palette_index(team_ramp(contact.team), shade));

    const render::Point label_at = above - render::Point{0, ScaledCanvas::line_height};
    if (hud.is_kill_cam()) {
        draw_marker_label(hud, label_at, "YOU", ink::white);
        draw_health_bars(hud, at + clear_of_brackets, style.kill_cam_bar_width, contact);
    } else if (is_named) {
        draw_marker_label(hud, label_at, marker_name(hud, contact.id), ink::of(contact.team));
    }
}

// The nearest that are on the screen, nearest first.
std::vector<ContactMarker> choose_markers(const Hud& hud) {
    struct Candidate {
        std::uint64_t squared_range;
        const sight::Contact* contact;
    };
    const Vec3 origin = range_origin(hud);
    const sight::Contact* const target = hud.target();
    std::vector<Candidate> heap;
    for (const sight::Contact& contact : hud.shown.contacts) {
        if (!hud.viewport.may_show({contact.pose.position, 0_fx}) || !has_marker(hud, contact, target)) continue;
        heap.push_back({length_squared_raw(contact.pose.position - origin), &contact});
    }
    std::ranges::make_heap(heap, std::greater(), &Candidate::squared_range);

    std::vector<ContactMarker> markers;
    while (!heap.empty() && std::ssize(markers) < hud.pick(contact_marker_style.most)) {
        const sight::Contact& contact = *heap.front().contact;
        std::ranges::pop_heap(heap, std::greater(), &Candidate::squared_range);
        heap.pop_back();
        if (const auto place = marker_place(hud, contact)) {
            markers.push_back({&contact, *place, distance(contact.pose.position, origin)});
        }
    }
    return markers;
}

}  // namespace

void draw_contact_markers(const Hud& hud) {
    const ContactMarkerStyle& style = contact_marker_style;
    const std::vector<ContactMarker> markers = choose_markers(hud);
    for (auto marker = markers.begin(); marker != markers.end(); ++marker) {
        const auto is_in_the_way = [&](const ContactMarker& nearer) {
            const render::Point apart = nearer.place.at - marker->place.at;
            return std::abs(apart.x) < style.name_clearance.width && std::abs(apart.y) < style.name_clearance.height;
        };
        const bool is_named =
            !hud.sight.own && marker->range < style.name_range && std::none_of(markers.begin(), marker, is_in_the_way);
        draw_contact_marker(hud, *marker, is_named);
    }
}

}  // namespace farplane::view
