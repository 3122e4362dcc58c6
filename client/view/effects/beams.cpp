#include "client/view/effects/beams.hpp"

#include <algorithm>

#include "client/view/colours.hpp"
#include "client/view/effects/impact.hpp"
#include "client/view/effects/shooter.hpp"
#include "client/view/style.hpp"
#include "shared/mesh/sweep.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

// A beam is a white core inside a wider band of its colour. A field named for widths is a multiple of its weapon's.
constexpr struct BeamStyle {
    std::chrono::milliseconds afterglow = 500ms;    // of a single shot
    std::chrono::milliseconds steady_slack = 50ms;  // a steady beam outlasts its reload, as frames do not fall on ticks
    std::size_t most = 192;                         // at once, besides the own ship's

    Fixed band_brightness = 0.65_fx;
    Fixed core_widths = 0.35_fx;
    Fixed core_brightness = 0.6_fx;
    Fixed far_end_brightness = 0.35_fx;  // where it strikes nothing
    Linear widths_by_age{.base = 1.5_fx, .gain = 1.5_fx};

    std::chrono::milliseconds flicker_period = 80ms;
    Linear steady_strength_by_flicker{.base = 0.8_fx, .gain = 0.1_fx};
    std::chrono::milliseconds spark_period = 130ms;

    Fixed detail_range = 2500_fx;  // beyond it there is no glow or light at the muzzle
    Linear muzzle_radius_by_width{.base = 3_fx, .gain = 1.2_fx};
    Fade muzzle_by_distance{.none = 30_fx, .full = 90_fx};
    Fixed light_half_distance = 70_fx;
    Fixed repair_glow_radius = 26_fx;
} beam_style;

// As the server judges it, but for a missile or a mine, which a beam seldom meets and destroys if it does.
bool stops_beam(const sim::Rules& rules, const sight::Contact& shooter, const sim::Weapon& gun,
                const sight::Contact& contact) {
    if (contact.kind == sim::ContactKind::vessel) return false;  // it is a wall, and no sphere
    if (sim::is_hard_point(contact.kind)) return contact.id != shooter.id;
    if (contact.kind != sim::ContactKind::ship || contact.id == shooter.id) return false;
    const bool is_ally = are_allies(contact.team, shooter.team);
    if (is_ally && gun.repair > 0_fx) return true;
    return gun.damage > 0_fx && !contact.flags.invulnerable && (!is_ally || rules.setup.friendly_fire);
}

}  // namespace

void Beams::fire(const sight::Sight& sight, const sight::Contact& shooter, unsigned shot_number, ViewTime when) {
    const sim::Content& content = *sight.rules->content;
    const WeaponId weapon = weapon_of(content, shooter);
    const sim::Weapon& gun = content[weapon];
    const bool is_steady = sim::is_steady_beam(gun);
    std::erase_if(beams_, [&](const Beam& beam) { return beam.is_steady && beam.shooter == shooter.id; });
    const bool is_own = sight.own && shooter.id == entity_of(sight.own->id);
    if (beams_.size() >= beam_style.most && !is_own) return;

    // The muzzles take turns, which would make a steady beam jump between them. So it is drawn from all.
    const bool from_each_muzzle = is_steady && shooter.kind == sim::ContactKind::ship;
    const std::size_t muzzles = from_each_muzzle ? content[static_cast<ClassId>(shooter.type)].muzzles.size() : 1;
    const ViewTime lasts =
        is_steady ? std::chrono::duration_cast<ViewTime>(gun.reload) + beam_style.steady_slack : beam_style.afterglow;
    for (unsigned muzzle = 0; muzzle < muzzles; ++muzzle) {
        for (unsigned pellet = 0; pellet < gun.pellets; ++pellet) {
            Beam beam{.shooter = shooter.id,
                      .weapon = weapon,
                      .ramp = ramp_of(gun, shooter.team),
                      .shot_number = shot_number + muzzle,
                      .pellet = pellet,
                      .is_steady = is_steady,
                      .fired = when,
                      .ends = when + lasts};
            if (!is_steady) trace(sight, shooter, beam);
            beams_.push_back(beam);
        }
    }
}

void Beams::update(const sight::Sight& sight, ViewTime now) {
    for (Beam& beam : beams_) {
        if (!beam.is_steady) continue;
        const sight::Contact* const shooter = sight::find_contact(sight, beam.shooter);
        const bool can_go_on = shooter && sim::traits_of(shooter->kind).has_guns &&
                               weapon_of(*sight.rules->content, *shooter) == beam.weapon;
        if (can_go_on) {
            trace(sight, *shooter, beam);
        } else {
            beam.ends = now;
        }
    }
    std::erase_if(beams_, [now](const Beam& beam) { return now >= beam.ends; });
}

void Beams::trace(const sight::Sight& sight, const sight::Contact& shooter, Beam& beam) {
    const sim::Rules& rules = *sight.rules;
    const sim::Content& content = *rules.content;
    const sim::Weapon& gun = content[beam.weapon];
    const sim::Bolt shot = bolt_of(content, shooter, beam.shot_number);
    const Vec3 path = sim::path_of(sim::pellet_of(shot, gun, beam.shot_number, beam.pellet), gun);

    const std::optional<Fixed> wall = first_wall(sight, shot.position, path);
    Fixed share = wall.value_or(1_fx);
    beam.victim = EntityId::none;
    const Fixed largest_ship = std::ranges::max_element(content.classes, {}, &sim::ShipClass::radius)->radius;
    const Box near_path = grown(spanning(shot.position, shot.position + path), largest_ship);
    for (const sight::Contact& contact : sight.contacts) {
        const bool is_far_ship =
            contact.kind == sim::ContactKind::ship && !overlap(near_path, Box::at(contact.pose.position));
        if (is_far_ship || !stops_beam(rules, shooter, gun, contact)) continue;
        const Fixed radius = sim::radius_of(content, contact.kind, contact.type);
        const std::optional<Fixed> meets = mesh::sweep_sphere(shot.position - contact.pose.position, path, radius);
        if (!meets || *meets >= share) continue;
        share = *meets;
        beam.victim = contact.id;
    }
    beam.from = shot.position;
    beam.to = shot.position + path * share;
    beam.strikes = wall || beam.victim != EntityId::none;
}

std::optional<Vec3> Beams::direction_of_hit(EntityId victim) const {
    const auto beam = std::ranges::find(beams_, victim, &Beam::victim);
    if (beam == beams_.end() || beam->from == beam->to) return std::nullopt;
    return unit(beam->from - beam->to);
}

void Beams::add_to(SceneBuilder& builder, ViewTime now) const {
    for (const Beam& beam : beams_) add_beam(builder, beam, now);
}

void Beams::add_beam(SceneBuilder& builder, const Beam& beam, ViewTime now) {
    const BeamStyle& style = beam_style;
    render::Scene& scene = builder.scene();
    const sim::Weapon& gun = builder.assets().content()[beam.weapon];
    const Fixed age = beam.is_steady ? 0_fx : inverse_lerp(seconds(now - beam.fired), 0_fx, seconds(style.afterglow));
    const Fixed strength =
        beam.is_steady ? style.steady_strength_by_flicker.at(sine_wave(now, style.flicker_period)) : 1_fx - age;

    const Fixed at_end = beam.strikes ? 1_fx : style.far_end_brightness;
    const auto add_line = [&](mesh::Ramp ramp, Fixed width, Fixed brightness) {
        scene.lines.push_back({beam.from, beam.to, ramp, shade_for(brightness), shade_for(brightness * at_end), width,
                               render::Blend::add});
    };
    add_line(beam.ramp, gun.bolt_width * style.widths_by_age.at(age), strength * style.band_brightness);
    add_line(mesh::Ramp::grey, gun.bolt_width * style.core_widths, strength * strength * style.core_brightness);

    const Fixed range = distance(beam.from, scene.camera.position);
    if (range < style.detail_range && beam.pellet == 0) {
        scene.glows.push_back({.position = beam.from,
                               .radius = style.muzzle_radius_by_width.at(gun.bolt_width),
                               .ramp = beam.ramp,
                               .brightness = strength * strength * style.muzzle_by_distance.at(range)});
        scene.lighting.points.push_back({beam.from, strength * strength, style.light_half_distance});
    }

    if (!beam.strikes) return;
    if (gun.repair > 0_fx && beam.victim != EntityId::none) {
        scene.glows.push_back({.position = beam.to,
                               .radius = style.repair_glow_radius,
                               .ramp = beam.ramp,
                               .brightness = strength,
                               .min_pixels = builder.min_glow_pixels()});
    } else if (const ViewTime struck = beam.is_steady ? now - now % style.spark_period : beam.fired;
               now - struck < impact_time) {
        add_impact(builder, beam.to, unit(beam.from - beam.to), beam.ramp, struck, now);
    }
}

}  // namespace farplane::view
