#include "client/view/hud/marker_shapes.hpp"
#include "client/view/hud/wording.hpp"

// The markers on the pilot's target, and on a missile that is after them.

namespace farplane::view {
namespace {

constexpr struct TargetMarkerStyle {
    int bracket_gap = 3;  // outside the target's own radius
    int bars_gap = 9;     // from the brackets up to the top of the health bars
    PerLayout bar_width{32, 18};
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

void draw_target(const Hud& hud, const sight::Contact& target) {
    const TargetMarkerStyle& style = target_marker_style;
    const std::string range = range_text(distance(target.pose.position, range_origin(hud)));
    const auto place = marker_place(hud, target);
    if (!place) {
        draw_off_screen_arrow(hud, target.pose.position, ink::white, range);
        return;
    }
    const int radius = place->radius + style.bracket_gap;
    draw_brackets(hud, place->at, radius + 1, target.team, ink::of(target.team));
    draw_brackets(hud, place->at, radius, target.team, ink::white);
    draw_lock(hud, place->at, diamond_reach(radius), hud.sight.own->status.lock);

    // These go above it, as the own ship is usually below.
    const render::Point bars = place->at - render::Point{0, diamond_reach(radius) + style.bars_gap};
    std::string label = marker_name(hud, target.id) + " · " + range;
    if (target.flags.invulnerable) label += " · shielded";
    draw_health_bars(hud, bars, hud.pick(style.bar_width), target);
    draw_marker_label(hud, bars - render::Point{0, text_row_pitch}, label, ink::white);
}

void draw_incoming_missile(const Hud& hud, const sight::Contact& missile) {
    const render::PaletteIndex colour = hud.blinking(ink::alarm);
    if (const auto place = marker_place(hud, missile)) {
        hud.canvas.circle(place->at, place->radius + target_marker_style.missile_ring_gap, colour);
    } else {
        draw_off_screen_arrow(hud, missile.pose.position, colour, "MISSILE");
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
