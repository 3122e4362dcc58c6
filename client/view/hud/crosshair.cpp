#include "client/view/camera/pilot_rig.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/targeting.hpp"
#include "shared/sim/gunnery.hpp"

namespace farplane {
namespace {

int ring_radius(const Hud& hud) { return hud.pen.size().height / 13; }

void draw_spokes(const Hud& hud, int from, int to, Angle first, Paint paint) {
    for (int i = 0; i < 4; ++i) {
        const Angle bearing = first + part_of_turn(i, 4);
        hud.pen.stroke(polar(hud.centre(), from, bearing), polar(hud.centre(), to, bearing), paint);
    }
}

// Returns whether a shot fired now would hit a target that holds its course.
bool draw_lead_marker(const Hud& hud) {
    const Contact* const target = hud.target();
    if (!target || !is_hostile(*target, hud.own_team())) return false;
    const OwnShip& own = *hud.sight.own;
    const Weapon& gun = hud.content()[gun_of(hud.content()[own.condition.ship_class], own.input.second_gun)];
    const Vec3 lead = lead_point(own.pose.position, gun.speed, target->pose.position, target->velocity);
    const Vec3 offset = lead - own.pose.position;

    // At the crosshair's own distance, so that covering it is true aim even from a camera behind the ship.
    const auto place = hud.viewport.project(own.pose.position + unit(offset) * aim_distance(hud.content(), own));
    if (!place || !hud.area.contains(hud.pen.dot_at(*place))) return false;

    const bool in_range = within(offset, {}, gun.range);
    const Vec3 local = unrotate(offset, own.pose.orientation);
    const bool on_target = in_range && local.z > 0_fx &&
                           within({local.x, local.y, {}}, {}, radius_of(hud.content(), target->kind, target->type));
    const Point at = hud.pen.dot_at(*place);
    const int radius = hud.compact() ? 3 : 4;
    const PaletteIndex colour = !in_range ? palette_index(Ramp::steel, 8) : on_target ? ink::white : ink::notice;
    hud.pen.ellipse(at + Point{1, 1}, {radius, radius}, ink::black);
    hud.pen.ellipse(at, {radius, radius}, colour);
    if (in_range) hud.pen.fill({at.x, at.y, 1, 1}, colour);
    return on_target;
}

void draw_hit_marker(const Hud& hud) {
    const int gap = hud.compact() ? 6 : 10;
    if (hud.news.own_kill && hud.age(hud.news.own_kill->when) < 0.45_fx) {
        const int spread = (ease_out(hud.age(hud.news.own_kill->when) * 2) * gap).round();
        draw_spokes(hud, gap + spread, gap * 2 + spread, 45_deg, ink::alarm);
    } else if (hud.age(hud.news.hit_landed) < 0.12_fx) {
        draw_spokes(hud, gap, gap * 8 / 5, 45_deg,
                    hud.news.hit_was_shielded ? palette_index(Ramp::cyan, 14) : ink::notice);
    }
}

// Boost on the left and gun energy on the right, each only while some is spent.
void draw_reserves(const Hud& hud) {
    constexpr Fixed sweep = 60_fx;
    const auto reserve = [&](Fixed share, int side, Ramp ramp) {
        if (share >= 1_fx) return;
        const Angle foot = 120_deg * side;
        const PaletteIndex colour = share < 0.2_fx ? ink::alarm : palette_index(ramp, 11);
        hud.pen.arc(hud.centre(), ring_radius(hud), foot, sweep * -side, palette_index(ramp, 4));
        hud.pen.arc(hud.centre(), ring_radius(hud), foot, sweep * share * -side, colour);
    };
    reserve(hud.sight.own->flight.boost_left, -1, Ramp::cyan);
    reserve(hud.sight.own->flight.gun_energy, 1, Ramp::yellow);
}

void draw_damage_directions(const Hud& hud) {
    for (const Wound& wound : hud.news.wounds) {
        const Fixed left = progress(hud.age(wound.when), 1.1_fx, 0.4_fx);
        if (left == 0_fx) continue;

        // Straight ahead reads as up, and straight behind as down.
        const Vec3 from = unit(to_local(wound.from, hud.sight.own->pose));
        const Angle bearing = atan2(from.x, from.y + from.z / 4);
        const PaletteIndex colour = palette_index(wound.shielded ? Ramp::fire : Ramp::red, 4 + (left * 7).round());
        const int radius = ring_radius(hud) * 2;
        for (int ring = 0; ring < (hud.compact() ? 2 : 4); ++ring) {
            const Fixed half = 20_fx - 4_fx * ring;
            hud.pen.arc(hud.centre(), radius + ring, bearing - Angle::from_degrees(half), half * 2, colour);
        }
    }
}

void draw_stick(const Hud& hud, StickPosition stick) {
    const int reach = hud.pen.size().height / 4;
    const Point tilt{(stick.x * reach).round(), (stick.y * reach).round()};
    if (tilt == Point{}) return;
    const PaletteIndex colour = palette_index(Ramp::green, 9);
    for (int step = 2; step < 6; ++step) {
        hud.pen.fill({hud.centre().x + tilt.x * step / 6, hud.centre().y + tilt.y * step / 6, 1, 1}, colour);
    }
    const Point tip = hud.centre() + tilt;
    hud.pen.outline({tip.x - 1, tip.y - 1, 3, 3}, ink::aim);
}

}  // namespace

void draw_crosshair(const Hud& hud) {
    draw_damage_directions(hud);
    draw_reserves(hud);
    if (hud.overlay.stick) draw_stick(hud, *hud.overlay.stick);

    const PaletteIndex colour = draw_lead_marker(hud) ? ink::white : ink::aim;
    const int gap = hud.compact() ? 4 : 7;
    draw_spokes(hud, gap, gap * 2, {}, colour);
    for (int corner = 0; corner < 4 && !hud.compact(); ++corner) {
        hud.pen.arc(hud.centre(), gap * 3 / 2, part_of_turn(corner, 4) + 25_deg, 40_fx, colour);
    }
    hud.pen.fill({hud.centre().x, hud.centre().y, 1, 1}, colour);
    draw_hit_marker(hud);
}

}  // namespace farplane
