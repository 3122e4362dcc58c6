#include "client/view/hud/marker_shapes.hpp"
#include "client/view/hud/wording.hpp"

// Where the mode wants the pilot to go now: to the beacons, or to the nearest enemy objective that can be harmed.

namespace farplane::view {
namespace {

// A pointer and a label. They go below the place, as a beacon may be carried by the target, whose name is above.
constexpr struct WaypointStyle {
    int gap = 6;
    int pointer_half_width = 3;
    int pointer_height = 4;
    int label_drop = 6;
} waypoint_style;

void draw_waypoint(const Hud& hud, Vec3 position, std::string_view verb, render::PaletteIndex colour) {
    const WaypointStyle& style = waypoint_style;
    const sight::Contact beacon_sized{.kind = sim::ContactKind::beacon, .pose = {position, {}}};
    const auto place = marker_place(hud, beacon_sized);
    if (!place) {
        draw_off_screen_arrow(hud, position, colour, verb);
        return;
    }
    const render::Point tip = place->at + render::Point{0, diamond_reach(place->radius) + style.gap};
    hud.canvas.triangle(tip, tip + render::Point{-style.pointer_half_width, style.pointer_height},
                        tip + render::Point{style.pointer_half_width, style.pointer_height}, colour);
    const std::string label = std::string(verb) + " " + range_text(distance(position, range_origin(hud)));
    draw_marker_label(hud, tip + render::Point{0, style.label_drop}, label, colour);
}

void draw_beacon_waypoint(const Hud& hud, const sight::Contact& beacon) {
    const Team team = hud.own_team();
    if (beacon.team == team) {
        if (beacon.flags.displaced) draw_waypoint(hud, beacon.pose.position, "RECOVER", hud.blinking(ink::of(team)));
    } else if (hud.sight.own->status.carrying) {
        draw_waypoint(hud, hud.sight.rules->bases.at(side_of(team)), "HOME", ink::notice);
    } else {
        draw_waypoint(hud, beacon.pose.position, beacon.flags.carrying ? "ESCORT" : "TAKE", ink::notice);
    }
}

bool is_open_objective(const sight::Contact& contact) {
    return sim::is_objective(contact.kind) && !contact.flags.invulnerable;
}

}  // namespace

void draw_waypoints(const Hud& hud) {
    const auto range_squared = [&hud](const sight::Contact& contact) {
        return length_squared_raw(contact.pose.position - range_origin(hud));
    };
    const sight::Contact* nearest = nullptr;
    for (const sight::Contact& contact : hud.sight.contacts) {
        if (contact.kind == sim::ContactKind::beacon) {
            draw_beacon_waypoint(hud, contact);
        } else if (is_open_objective(contact) && contact.team != hud.own_team()) {
            if (!nearest || range_squared(contact) < range_squared(*nearest)) nearest = &contact;
        }
    }
    const bool has_one_targeted = hud.target() && is_open_objective(*hud.target());
    if (nearest && !has_one_targeted) draw_waypoint(hud, nearest->pose.position, "DESTROY", ink::notice);
}

}  // namespace farplane::view
