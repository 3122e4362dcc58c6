#include "client/view/hulls/fire.hpp"

#include "client/view/effects/detail.hpp"
#include "client/view/style.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;

// Lengths are in the fire's radii. A puff's `life` runs from 0 to 1.
constexpr struct FireStyle {
    Interval radius_by_strength{0.3_fx, 1_fx};  // of the breach's

    Fixed glow_radius = 1.5_fx;
    Linear glow_by_flicker{.base = 0.8_fx, .gain = 0.15_fx};
    std::chrono::milliseconds flicker_period = 230ms;
    Fade glow_by_distance{.none = 2_fx, .full = 7_fx};  // close up, it would wash out the frame

    int puffs = 7;
    Fixed puff_range = 110_fx;
    std::chrono::milliseconds puff_lifetime = 2100ms;
    Fixed reach = 3.6_fx;
    Fixed scatter = 0.25_fx;
    Interval size_by_life{0.35_fx, 0.75_fx};
    Fade growth_by_life{.none = 0_fx, .full = 0.08_fx};
    Fixed embers_from_life = 0.42_fx;
    Fixed smoke_from_life = 0.62_fx;
    Interval extra_light_by_life{0.55_fx, -0.75_fx};
    Fade opacity_by_life{.none = 1_fx, .full = 0.5_fx};
    Fade opacity_by_distance{.none = 1.5_fx, .full = 6_fx};
    Fixed mesh_detail = 0.3_fx;
} fire_style;

mesh::Ramp puff_ramp(Fixed life) {
    if (life < fire_style.embers_from_life) return mesh::Ramp::fire;
    return life < fire_style.smoke_from_life ? mesh::Ramp::rust : mesh::Ramp::grey;
}

}  // namespace

void add_fire(SceneBuilder& builder, const Breach& breach, const Pose& pose, Fixed strength, ViewTime now) {
    const FireStyle& style = fire_style;
    const Fixed radius = breach.radius * style.radius_by_strength.at(strength);
    const Vec3 source = to_world(breach.position, pose);
    if (strength <= 0_fx || !builder.viewport().may_show({source, radius * (style.reach + 2_fx)})) return;

    render::Scene& scene = builder.scene();
    const Vec3 outward = rotate(breach.outward, pose.orientation);
    const Fixed radii_away = distance(source, scene.camera.position) / radius;
    const WideVec3 place = widen(breach.position);
    Random random(static_cast<std::uint64_t>(place.x + 3 * place.y + 7 * place.z));
    const Fixed flicker = sine_wave(now, style.flicker_period, random.angle());
    scene.glows.push_back({.position = source + outward * (radius / 2),
                           .radius = radius * style.glow_radius,
                           .ramp = mesh::Ramp::fire,
                           .brightness = style.glow_by_flicker.at(flicker) * style.glow_by_distance.at(radii_away),
                           .min_pixels = builder.min_glow_pixels(),
                           .lift = radius});

    const Fixed opacity = style.opacity_by_distance.at(radii_away) * fade_toward(style.puff_range, radii_away);
    if (opacity == 0_fx) return;
    const ViewTime lifetime = style.puff_lifetime;
    const ViewTime fire_time = now + lifetime / style.puffs * random.between(0, 99) / 100;
    for (int i = 0; i < style.puffs; ++i) {
        const ViewTime time = fire_time + lifetime * i / style.puffs;
        const Fixed life = Fixed::ratio((time % lifetime).count(), lifetime.count());
        Random puff_random(random.next() + static_cast<std::uint64_t>(time / lifetime));
        const Vec3 course = outward + puff_random.in_cube(style.scatter);
        const Pose puff_pose{source + course * (radius * style.reach * life), puff_random.orientation()};
        const Fixed size = radius * style.size_by_life.at(life) * style.growth_by_life.at(life);
        if (size < 1_fx) continue;
        render::Object puff = builder.assets().blob(static_cast<std::size_t>(i), puff_pose, size);
        puff.ramp = puff_ramp(life);
        puff.extra_light = style.extra_light_by_life.at(life);
        puff.opacity = opacity * style.opacity_by_life.at(life);
        puff.detail = style.mesh_detail;
        puff.faceted = true;
        scene.objects.push_back(puff);
    }
}

}  // namespace farplane::view
