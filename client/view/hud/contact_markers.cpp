#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "client/view/colours.hpp"
#include "client/view/contact_style.hpp"
#include "client/view/hud/marker_shapes.hpp"

// The markers on ships, turrets, mines and pickups. A foe has bold brackets, and a friend only a small emblem overhead.
// A spectator has no friends, and is shown names.

namespace farplane::view {
namespace {

constexpr struct ContactMarkerStyle {
    // The nearest: more would hide the ships themselves. A wing's members are all marked.
    PerLayout most_bracketed{16, 8};
    PerLayout most_others{10, 5};
    std::size_t most_considered = 64;  // of each, as in a dense swarm nearly all are behind another's marker
    Fixed pickup_range = 2500_fx;
    Fixed threat_range = 1500_fx;
    Fixed least_presence = 0.5_fx;
    int gap = 4;  // from the brackets to what is above or below them

    PerLayout bracket_thickness{2, 1};
    PerLayout ally_radius{3, 2};
    PerLayout wing_radius{4, 3};
    int pickup_radius = 2;
    int pickup_shade = 10;
    Fixed name_range = 1500_fx;

    // Brackets may lie within others that are so many times as large.
    int nesting_ratio = 3;
} contact_marker_style;

struct MarkerCandidate {
    std::uint64_t squared_range;
    const sight::Contact* contact;
};

// The room that the markers so far have taken, so that none prints over another.
class MarkerRoom {
public:
    // Whether it was free.
    bool take(render::Rect box) {
        const auto is_in_the_way = [box](render::Rect other) {
            const auto [narrower, wider] = std::minmax(box.width, other.width);
            return overlaps(box, other) && wider < narrower * contact_marker_style.nesting_ratio;
        };
        if (std::ranges::any_of(taken_, is_in_the_way)) return false;
        taken_.push_back(box);
        return true;
    }

private:
    std::vector<render::Rect> taken_;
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

// Each of these two returns whether there was room for the marker.
bool draw_bracketed(const Hud& hud, const sight::Contact& contact, MarkerPlace place, MarkerRoom& room) {
    const ContactMarkerStyle& style = contact_marker_style;
    ++place.radius;
    if (!room.take(square_around(place.at, place.radius))) return false;
    const render::PaletteIndex colour = hud.insignia(contact).colour;
    draw_brackets(hud, place, contact.team, colour, hud.pick(style.bracket_thickness));

    Label label{.subject = index_of(contact.id),
                .colour = colour,
                .anchor = place.at,
                .clearance = diamond_reach(place.radius) + 1};
    if (hud.is_kill_cam()) {
        label.rank = LabelRank::target;
        label.text = "YOU";
        label.health = &contact;
    } else if (!hud.sight.own && within(contact.pose.position, range_origin(hud), style.name_range)) {
        label.text = marker_name(hud, contact.id);
    }
    if (!label.text.empty()) hud.labels.add(std::move(label));
    return true;
}

bool draw_overhead(const Hud& hud, const sight::Contact& contact, MarkerPlace place, MarkerRoom& room) {
    const ContactMarkerStyle& style = contact_marker_style;
    const bool is_wing = sight::relation_of(hud.sight, contact) == sight::Relation::wing;
    const int radius = hud.pick(is_wing ? style.wing_radius : style.ally_radius);
    const render::Point above = place.at - render::Point{0, place.radius + style.gap};
    const bool is_free = room.take(square_around(above, radius));
    if (!is_free && !is_wing) return false;
    if (contact.kind == sim::ContactKind::pickup) {
        draw_pickup_icon(hud, above, static_cast<sim::PickupKind>(contact.type));
    } else {
        hud.canvas.emblem(above, radius, hud.insignia(contact));
    }
    if (is_wing) hud.placer.reserve_from_labels(square_around(above, radius + 1));
    return true;
}

// Draws the nearest that are on the screen and have room.
void draw_nearest(const Hud& hud, std::vector<MarkerCandidate>& candidates, int most, MarkerRoom& room, auto draw) {
    const std::size_t considered = std::min(candidates.size(), contact_marker_style.most_considered);
    const std::span nearest = std::span(candidates).first(considered);
    std::ranges::partial_sort(candidates, candidates.begin() + std::ssize(nearest), {},
                              &MarkerCandidate::squared_range);
    for (const MarkerCandidate& candidate : nearest) {
        const std::optional<MarkerPlace> place = marker_place(hud, *candidate.contact);
        if (place && draw(hud, *candidate.contact, *place, room) && --most == 0) return;
    }
}

}  // namespace

// Where two markers would overlap, a foe's has the room before a friend's, and the nearer before the farther.
void draw_contact_markers(const Hud& hud) {
    const ContactMarkerStyle& style = contact_marker_style;
    const Vec3 origin = range_origin(hud);
    const sight::Contact* const target = hud.target();
    std::vector<MarkerCandidate> bracketed;
    std::vector<MarkerCandidate> wing;
    std::vector<MarkerCandidate> others;
    for (const sight::Contact& contact : hud.shown.contacts) {
        if (!hud.viewport.may_show({contact.pose.position, 0_fx}) || !has_marker(hud, contact, target)) continue;
        const MarkerCandidate candidate{length_squared_raw(contact.pose.position - origin), &contact};
        const sight::Relation relation = sight::relation_of(hud.sight, contact);
        if (relation == sight::Relation::wing) {
            wing.push_back(candidate);
        } else if (relation == sight::Relation::ally || contact.kind == sim::ContactKind::pickup) {
            others.push_back(candidate);
        } else {
            bracketed.push_back(candidate);
        }
    }

    MarkerRoom room;
    if (const auto place = target ? marker_place(hud, *target) : std::nullopt) {
        room.take(square_around(place->at, place->radius + style.gap));
    }
    draw_nearest(hud, bracketed, hud.pick(style.most_bracketed), room, draw_bracketed);
    draw_nearest(hud, wing, static_cast<int>(wing.size()), room, draw_overhead);
    draw_nearest(hud, others, hud.pick(style.most_others), room, draw_overhead);
}

}  // namespace farplane::view
