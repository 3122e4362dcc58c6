#include "client/view/effects/entities.hpp"

#include "client/view/colours.hpp"
#include "client/view/contact_style.hpp"
#include "client/view/effects/engine_flame.hpp"
#include "client/view/effects/entity_in_view.hpp"
#include "client/view/effects/exhaust.hpp"
#include "client/view/effects/shields.hpp"
#include "client/view/style.hpp"

// In these styles, a field "by radii" is of the camera's distance, counted in the entity's radii.

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr struct EntityStyle {
    Interval mesh_detail_by_level{0.06_fx, 1_fx};
    milliseconds spin_period = 5s;
    Fixed extra_light = 0.08_fx;
    Fixed hit_extra_light = 0.3_fx;
    Fade pickup_opacity_by_age{.none = 0.6_fx, .full = 1.1_fx};  // it waits for its wreck's fireball to clear
    Fixed vessel_speed = 75_fx;                                  // at which its engines burn fully
    Linear vessel_thrust_by_pace{.base = 0.25_fx, .gain = 0.6_fx};
} entity_style;

// The pulsing glow of a pickup or an objective.
constexpr struct HaloStyle {
    Fixed pickup_brightness = 0.25_fx;
    Fixed generator_brightness = 0.5_fx;
    Fixed core_brightness = 0.7_fx;
    Fixed beacon_brightness = 0.9_fx;
    milliseconds pulse_period = 1400ms;
    Fraction pulse_depth{1, 5};
    Fade brightness_by_radii{.none = 3_fx, .full = 8_fx};
    Fixed radii = 1.5_fx;
    Fixed light_half_distance_radii = 2_fx;  // only an objective lights what is around it
} halo_style;

// A lamp that blinks once the mine is armed, and a faint ring at the distance at which it goes off.
constexpr struct MineStyle {
    milliseconds blink_period = 700ms;
    Fixed lamp_radii = 1.1_fx;
    Fixed unarmed_brightness = 0.25_fx;
    Linear armed_brightness_by_pulse{.base = 0.5_fx, .gain = 0.4_fx};
    Fixed min_pixels_scale = 1.5_fx;
    Linear ring_brightness_by_pulse{.base = 0.26_fx, .gain = 0.06_fx};
    Fade ring_by_trigger_radii{.none = 1.5_fx, .full = 3_fx};  // close to the camera, it would fill the view
} mine_style;

Fixed opacity(const EntityInView& seen) {
    if (seen.contact.kind != sim::ContactKind::pickup) return seen.contact.presence;
    return seen.contact.presence * entity_style.pickup_opacity_by_age.at(seen.age());
}

void add_mesh(const EntityInView& seen) {
    const ContactStyle kind_style = style_of(seen.contact.kind);
    if (!kind_style.has_mesh || seen.solidity == 0_fx) return;
    const EntityStyle& style = entity_style;
    Pose pose = seen.contact.pose;
    if (kind_style.spins) {
        pose.orientation = Quat::about(y_axis, cycle_angle(seen.now, style.spin_period)) * pose.orientation;
    }
    const Fixed hit = seen.contact.kind == sim::ContactKind::vessel ? 0_fx : seen.hit_strength();
    seen.scene.objects.push_back({.model = &seen.builder.assets().model(seen.shape()),
                                  .transform = Matrix::placing(pose),
                                  .team_ramp = livery(seen.contact),
                                  .glow = kind_style.panel_glow,
                                  .extra_light = style.extra_light + hit * hit * style.hit_extra_light,
                                  .opacity = opacity(seen) * seen.solidity,
                                  .detail = style.mesh_detail_by_level.at(seen.detail),
                                  .faceted = true});
}

void add_halo(const EntityInView& seen, mesh::Ramp ramp, Fixed mean_brightness) {
    const HaloStyle& style = halo_style;
    const Fixed size = seen.shape().close.bounds().radius;
    const Fixed brightness =
        mean_brightness * (1_fx + style.pulse_depth.of(seen.pulse(style.pulse_period))) * opacity(seen);
    seen.scene.glows.push_back({.position = seen.position,
                                .radius = size * style.radii,
                                .ramp = ramp,
                                .brightness = brightness * style.brightness_by_radii.at(seen.range / size),
                                .min_pixels = seen.builder.min_glow_pixels(),
                                .lift = size / 2});
    if (sim::is_objective(seen.contact.kind)) {
        seen.scene.lighting.points.push_back(
            {seen.position, brightness, seen.radius * style.light_half_distance_radii});
    }
}

void add_mine_lights(const EntityInView& seen) {
    const MineStyle& style = mine_style;
    const sim::Weapon& mine = seen.content[static_cast<WeaponId>(seen.contact.type)];
    const mesh::Ramp ramp = seen.contact.team == Team::none ? mine.ramp : team_ramp(seen.contact.team);
    const bool is_armed = seen.contact.flags.firing;
    const Fixed blink = seen.pulse(style.blink_period);
    const Fixed lamp = is_armed ? style.armed_brightness_by_pulse.at(blink) : style.unarmed_brightness;
    seen.scene.glows.push_back({.position = seen.position,
                                .radius = seen.radius * style.lamp_radii,
                                .ramp = ramp,
                                .brightness = lamp * seen.contact.presence,
                                .min_pixels = seen.builder.min_glow_pixels() * style.min_pixels_scale,
                                .lift = seen.radius});
    if (!is_armed || !seen.is_close()) return;

    const Fixed clearance = style.ring_by_trigger_radii.at(seen.range * seen.detail / mine.trigger_radius);
    seen.scene.glows.push_back({.position = seen.position,
                                .radius = mine.trigger_radius,
                                .ramp = ramp,
                                .brightness = style.ring_brightness_by_pulse.at(blink) * clearance,
                                .shape = render::Glow::Shape::ring});
}

void add_ship_effects(const EntityInView& seen) {
    const mesh::Ramp ramp = exhaust_of(livery(seen.contact));
    add_exhaust(seen, ramp);
    if (seen.solidity == 0_fx || seen.is_distant()) return;
    if (seen.contact.flags.invulnerable) add_spawn_ring(seen, ramp);
    if (seen.contact.hull < critical_hull) add_embers(seen);
}

void add_vessel_flames(const EntityInView& seen) {
    const sight::Contact& vessel = seen.contact;
    const Fixed thrust =
        entity_style.vessel_thrust_by_pace.at(std::min(length(vessel.velocity) / entity_style.vessel_speed, 1_fx));
    for (const sim::Engine& engine : seen.content[sim::StructureId{vessel.type}].engines)
        add_engine_flame(seen.builder, vessel.pose, engine, exhaust_of(livery(vessel)), thrust, vessel.presence);
}

}  // namespace

void add_entity(SceneBuilder& builder, const ViewEntity& entity, ViewTime now, const Detail& detail) {
    const EntityInView seen(builder, entity, now, detail);
    if (!seen.may_show) return;
    const sight::Contact& contact = entity.contact;
    add_mesh(seen);
    switch (contact.kind) {
    case sim::ContactKind::ship: add_ship_effects(seen); break;
    case sim::ContactKind::missile: add_missile_flame(seen); break;
    case sim::ContactKind::mine: add_mine_lights(seen); break;
    case sim::ContactKind::flare: add_flare_flame(seen); break;
    case sim::ContactKind::pickup:
        add_halo(seen, pickup_ramp(static_cast<sim::PickupKind>(contact.type)), halo_style.pickup_brightness);
        break;
    case sim::ContactKind::turret: break;
    case sim::ContactKind::vessel: return add_vessel_flames(seen);  // a hit shows where its shot ends
    case sim::ContactKind::generator:
        add_halo(seen, mesh::Ramp::cyan, halo_style.generator_brightness);
        if (contact.flags.invulnerable && !seen.is_distant()) add_core_shield(seen);
        break;
    case sim::ContactKind::core:
        add_halo(seen, mesh::Ramp::fire, halo_style.core_brightness);
        if (contact.flags.invulnerable && !seen.is_distant()) add_core_shield(seen);
        break;
    case sim::ContactKind::beacon: add_halo(seen, team_ramp(contact.team), halo_style.beacon_brightness); break;
    }
    if (!seen.is_distant()) add_hit(seen);
}

}  // namespace farplane::view
