#include "client/view/hud/marker_shapes.hpp"
#include "client/view/hud/wording.hpp"

// The markers on the pilot's target, and on a missile that is after them.

namespace farplane::view {
namespace {

constexpr struct TargetMarkerStyle {
    int bracket_gap = 3;  // outside the target's own radius
    PerLayout bracket_thickness{2, 1};
    int label_gap = 3;
    int missile_ring_gap = 2;
} target_marker_style;

// Four arcs that turn, close in and grow into a ring as a missile lock is gained.
constexpr struct LockStyle {
    int gap = 4;                     // outside the brackets, when it is complete
    Fraction starts_farther{1, 12};  // of the frame's height
    Angle turn = 90_deg;
    Interval half_sweep{12_fx, 45_fx};  // in degrees
} lock_style;

void draw_lock(const Hud& hud, render::Point at, int bracket_reach, Fixed lock) {
    const LockStyle& style = lock_style;
    if (lock == 0_fx) return;
    const render::PaletteIndex colour = lock == 1_fx ? hud.blinking(ink::alarm) : ink::notice;
    const int radius = bracket_reach + style.gap + ((1_fx - lock) * style.starts_farther.of(hud.height())).round();
    const Fixed half_sweep = style.half_sweep.at(lock * lock);
    for (int i = 0; i < 4; ++i) {
        const Angle middle = part_of_turn(i, 4) + style.turn * lock;
        hud.canvas.arc(at, radius, middle - Angle::from_degrees(half_sweep), half_sweep * 2, colour);
    }
}

// Such as "Bomber · shielded".
std::string target_details(const Hud& hud, const sight::Contact& target) {
    std::string details = target.kind == sim::ContactKind::ship ? hud.content()[ClassId{target.type}].title : "";
    if (target.flags.invulnerable) details += details.empty() ? "shielded" : " · shielded";
    return details;
}

// The brackets are white, round a second set that says whose it is.
void draw_target(const Hud& hud, const sight::Contact& target) {
    const TargetMarkerStyle& style = target_marker_style;
    const std::string range = range_text(distance(target.pose.position, range_origin(hud)));
    const auto place = marker_place(hud, target);
    if (!place) {
        add_pointer(hud, target.pose.position, PointerRing::inner, {.rank = LabelRank::target, .text = range});
        return;
    }
    const int thickness = hud.pick(style.bracket_thickness);
    const int radius = place->radius + style.bracket_gap;
    const int outer_radius = radius + thickness + 1;
    draw_brackets(hud, {place->at, radius}, target.team, hud.insignia(target).colour, thickness);
    draw_brackets(hud, {place->at, outer_radius}, target.team, ink::white, thickness);
    draw_lock(hud, place->at, diamond_reach(radius), hud.sight.own->status.lock);
    hud.placer.reserve_from_labels(square_around(place->at, outer_radius));

    // It goes above, as the own ship is usually below.
    hud.labels.add({.rank = LabelRank::target,
                    .text = marker_name(hud, target.id) + " · " + range,
                    .detail = target_details(hud, target),
                    .health = &target,
                    .anchor = place->at,
                    .clearance = outer_radius + style.label_gap});
}

void draw_incoming_missile(const Hud& hud, const sight::Contact& missile) {
    const render::PaletteIndex colour = hud.blinking(ink::alarm);
    if (const auto place = marker_place(hud, missile)) {
        const int radius = place->radius + target_marker_style.missile_ring_gap;
        hud.canvas.circle(place->at, radius, colour);
        hud.placer.reserve_from_labels(square_around(place->at, radius));
    } else {
        add_pointer(hud, missile.pose.position, PointerRing::inner,
                    {.rank = LabelRank::threat, .text = in_capitals(incoming_title(hud.sight)), .colour = colour});
    }
}

}  // namespace

void draw_target_markers(const Hud& hud) {
    if (const sight::Contact* const target = hud.target()) draw_target(hud, *target);
    if (const sight::Contact* const missile = sight::find_contact(hud.sight, hud.sight.own->status.incoming_missile)) {
        draw_incoming_missile(hud, *missile);
    }
}

}  // namespace farplane::view
