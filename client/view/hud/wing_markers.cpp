#include <algorithm>
#include <utility>
#include <vector>

#include "client/view/hud/marker_shapes.hpp"
#include "client/view/hud/wing_wording.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/sight/calls.hpp"

// Where the wing's members are, what they aim at and what they have called about, in the world and on the map.

namespace farplane::view {
namespace {

constexpr struct WingMarkerStyle {
    int ring_clearance = 10;  // above a mate, where its emblem is
    Fixed health_shown_within = 2500_fx;

    // Under a target, one for each mate that has it.
    int pip_drop = 5;
    int pip_pitch = 4;
    int pip_size = 2;

    // A call's ring closes in on its subject, which draws the eye.
    int call_ring_gap = 5;
    int call_ring_spread = 30;
    Ticks call_ring_closes_in{20};

    int map_radius = 3;
    int map_clearance = 6;
    int map_target_shade = 7;
} wing_marker_style;

std::optional<MarkerPlace> place_of_point(const Hud& hud, Vec3 position) {
    return marker_place(hud, {.kind = sim::ContactKind::beacon, .pose = {position, {}}});
}

// A call about the caller is one label with their name.
const sim::Call* call_about_self(const Hud& hud, ShipId mate) {
    for (const sim::Call& call : hud.overlay.wing.calls) {
        if (call.caller == mate && call.subject == entity_of(mate) && sight::standing_call(hud.sight, call))
            return &call;
    }
    return nullptr;
}

void draw_call_ring(const Hud& hud, MarkerPlace place, const sim::Call& call) {
    const WingMarkerStyle& style = wing_marker_style;
    const Ticks left = std::max(style.call_ring_closes_in - (hud.sight.tick - call.tick), Ticks{});
    const int spread = style.call_ring_spread * left.count() / style.call_ring_closes_in.count();
    hud.canvas.circle(place.at, diamond_reach(place.radius) + style.call_ring_gap + spread, ink::wing);
}

void mark_mate(const Hud& hud, const sight::Contact& mate) {
    const WingMarkerStyle& style = wing_marker_style;
    const Fixed range = distance(mate.pose.position, range_origin(hud));
    const sim::Call* const call = call_about_self(hud, *ship_of(mate.id));
    Label label{
        .rank = LabelRank::wing, .subject = index_of(mate.id), .text = marker_name(hud, mate.id), .colour = ink::wing};
    if (call != nullptr) label.detail = std::string(words_for(call->kind).tag) + " " + range_text(range);

    const std::optional<MarkerPlace> place = marker_place(hud, mate);
    if (!place) return add_pointer(hud, mate.pose.position, PointerRing::outer, std::move(label));
    if (call != nullptr) draw_call_ring(hud, *place, *call);
    if (&mate == hud.target()) return;

    if (range < style.health_shown_within) label.health = &mate;
    label.anchor = place->at;
    label.clearance = place->radius + style.ring_clearance;
    hud.labels.add(std::move(label));
}

void mark_mate_on_map(const Hud& hud, const sight::Contact& mate, const sight::WingMember& member) {
    const WingMarkerStyle& style = wing_marker_style;
    const std::optional<MarkerPlace> place = marker_place(hud, mate);
    if (!place) return;
    const sight::Contact* const target = sight::find_contact(hud.sight, member.target);
    if (const auto aimed_at = target != nullptr ? marker_place(hud, *target) : std::nullopt)
        hud.canvas.line(place->at, aimed_at->at,
                        render::palette_index(render::ramp_of(ink::wing), style.map_target_shade));

    hud.canvas.emblem(place->at, style.map_radius, insignia_of(sight::Relation::wing));
    hud.labels.add({.rank = LabelRank::wing,
                    .subject = index_of(mate.id),
                    .text = marker_name(hud, mate.id),
                    .colour = ink::wing,
                    .health = &mate,
                    .anchor = place->at,
                    .clearance = style.map_clearance});
}

void mark_mates_targets(const Hud& hud) {
    const WingMarkerStyle& style = wing_marker_style;
    std::vector<EntityId> targets;
    for (const sight::WingMember& member : hud.sight.wing.members) {
        if (!hud.is_own(entity_of(member.id))) targets.push_back(member.target);
    }
    for (auto id = targets.begin(); id != targets.end(); ++id) {
        const sight::Contact* const target = sight::find_contact(hud.sight, *id);
        const auto place = target != nullptr && !hud.is_own(*id) ? marker_place(hud, *target) : std::nullopt;
        if (!place) continue;
        const auto earlier = static_cast<int>(std::count(targets.begin(), id, *id));
        const auto in_all = static_cast<int>(std::ranges::count(targets, *id));
        const int x = place->at.x + earlier * style.pip_pitch - (in_all - 1) * style.pip_pitch / 2;
        hud.canvas.fill(
            {x, place->at.y + diamond_reach(place->radius) + style.pip_drop, style.pip_size, style.pip_size},
            ink::wing);
    }
}

void mark_call(const Hud& hud, const sight::StandingCall& standing) {
    const sim::Call& call = *standing.call;
    const Fixed range = distance(standing.position, range_origin(hud));
    Label label{.rank = LabelRank::order,
                .subject = sim::max_entities + index_of(call.caller),
                .text = std::string(words_for(call.kind).tag) + " " + range_text(range),
                .colour = ink::wing};
    const std::optional<MarkerPlace> place =
        standing.subject != nullptr ? marker_place(hud, *standing.subject) : place_of_point(hud, standing.position);
    const bool is_own_target = standing.subject != nullptr && standing.subject == hud.target();
    if (!place) {
        if (!hud.controls.map && !is_own_target)
            add_pointer(hud, standing.position, PointerRing::outer, std::move(label));
        return;
    }
    draw_call_ring(hud, *place, call);
    if (is_own_target && !hud.controls.map) return;
    label.anchor = place->at;
    label.clearance = diamond_reach(place->radius) + wing_marker_style.call_ring_gap + 2;
    hud.labels.add(std::move(label));
}

}  // namespace

void draw_wing_markers(const Hud& hud) {
    if (!hud.sight.own || (hud.is_kill_cam() && !hud.controls.map)) return;
    for (const sight::WingMember& member : hud.sight.wing.members) {
        const sight::Contact* const mate = sight::find_contact(hud.sight, entity_of(member.id));
        if (mate == nullptr || hud.is_own(mate->id)) continue;
        if (hud.controls.map) {
            mark_mate_on_map(hud, *mate, member);
        } else {
            mark_mate(hud, *mate);
        }
    }
    if (!hud.controls.map) mark_mates_targets(hud);

    for (const sim::Call& call : hud.overlay.wing.calls) {
        const bool points_elsewhere = call.kind == sim::CallKind::mark || call.kind == sim::CallKind::attack;
        const std::optional<sight::StandingCall> standing = sight::standing_call(hud.sight, call);
        if (standing && points_elsewhere && !hud.is_own(call.subject)) mark_call(hud, *standing);
    }
}

}  // namespace farplane::view
