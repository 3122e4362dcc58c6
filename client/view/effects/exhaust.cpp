#include "client/view/effects/exhaust.hpp"

#include "client/view/colours.hpp"
#include "client/view/effects/engine_flame.hpp"
#include "client/view/effects/glitter.hpp"
#include "client/view/style.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

constexpr struct ExhaustStyle {
    milliseconds flicker_period = 90ms;
    Fraction flicker_depth{1, 12};
    Linear trail_brightness_by_thrust{.base = 0.3_fx, .gain = 0.2_fx};
    Fixed trail_width = 0.6_fx;  // in the engine's radii

    Interval distant_radii_by_detail{0.22_fx, 0.5_fx};  // in a crowd, glows would hide the ships
    Fixed distant_idle_brightness = 0.8_fx;
    Fraction distant_brightness_per_thrust{1, 3};
    Fixed distant_trail_width = 4_fx;
} exhaust_style;

// What is left of a ship, a missile or a flare beyond the range of meshes. It is dimmer and smaller than the glow that
// turns into it, so that a swarm keeps its colour.
constexpr struct PointStyle {
    Fixed brightness = 0.8_fx;
    Fixed min_pixels_scale = 0.65_fx;
} point_style;

constexpr struct TrailStyle {
    // Near the camera a trail would be a broad bar across the view.
    Fade brightness_by_distance{.none = 90_fx, .full = 300_fx};
    Interval brightness_by_detail{0.3_fx, 1_fx};

    // How many of its points one line spans, in the middle range and beyond it.
    std::size_t middle_stride = 2;
    std::size_t distant_stride = trail_points / 2;
} trail_style;

struct ExhaustTrail {
    Vec3 source;  // in the entity's own space
    mesh::Ramp ramp{};
    Fixed brightness;
    Linear width_by_age;  // the age is 1 at the far end
};

// A small flickering flame with a light and a trail. It is at the trail's source.
struct ProjectileStyle {
    Linear radius_by_pulse;
    milliseconds pulse_period;
    Fixed brightness = 1.4_fx;
    Fixed min_pixels_scale = 1.5_fx;
    Fixed light;
    Fixed light_half_distance = 80_fx;
    ExhaustTrail trail;
};

constexpr ProjectileStyle missile_style{.radius_by_pulse = {.base = 10_fx, .gain = 1_fx},
                                        .pulse_period = 110ms,
                                        .light = 0.8_fx,
                                        .trail = {.source = {0_fx, 0_fx, -12_fx},
                                                  .ramp = mesh::Ramp::steel,
                                                  .brightness = 0.5_fx,
                                                  .width_by_age = {.base = 2_fx, .gain = 5_fx}}};

constexpr ProjectileStyle flare_style{
    .radius_by_pulse = {.base = 12_fx, .gain = 2_fx},
    .pulse_period = 130ms,
    .light = 0.7_fx,
    .trail = {.ramp = mesh::Ramp::fire, .brightness = 0.6_fx, .width_by_age = {.base = 2_fx, .gain = 3_fx}}};

// Glows that drift off the trail of a ship whose hull is critical.
constexpr struct EmberStyle {
    Fixed drift_speed = 30_fx;
    Linear radius_by_age{.base = 5_fx, .gain = 14_fx};
    Fade brightness_by_age{.none = 0.6_fx, .full = 0_fx};
    Fade brightness_by_distance{.none = 110_fx, .full = 300_fx};
} ember_style;

// The glow turns into the entity's point as its mesh fades.
render::Glow as_point(const EntityInView& seen, render::Glow glow) {
    const Fixed point_pixels = seen.builder.min_glow_pixels() * point_style.min_pixels_scale;
    glow.brightness = lerp(point_style.brightness, glow.brightness, seen.solidity) * seen.contact.presence;
    glow.min_pixels = lerp(point_pixels, glow.min_pixels, seen.solidity);
    return glow;
}

// One glow for all of a ship's engines.
void add_ship_point(const EntityInView& seen, Vec3 position, mesh::Ramp ramp, Fixed brightness) {
    const render::Glow engines{.position = position,
                               .radius = seen.radius * exhaust_style.distant_radii_by_detail.at(seen.detail),
                               .ramp = ramp,
                               .brightness = brightness,
                               .min_pixels = seen.builder.min_glow_pixels(),
                               .lift = seen.radius / 2};
    seen.scene.glows.push_back(glittering(seen, as_point(seen, engines)));
}

std::size_t far_trail_stride(const EntityInView& seen) {
    return seen.is_distant() ? trail_style.distant_stride : trail_style.middle_stride;
}

int trail_shade(const EntityInView& seen, const ExhaustTrail& trail, Vec3 point, Fixed trail_age) {
    const Fade& by_distance = trail_style.brightness_by_distance;
    const Vec3 eye = seen.scene.camera.position;
    // Most points are far away, and need no square root.
    const Fixed visibility = within(point, eye, by_distance.full) ? by_distance.at(distance(point, eye)) : 1_fx;
    return shade_for(trail.brightness * (1_fx - trail_age) * visibility * seen.contact.presence * seen.trail_strength *
                     trail_style.brightness_by_detail.at(seen.detail));
}

// Lines from the entity back through the places where it has been.
void add_trail(const EntityInView& seen, const ExhaustTrail& trail, std::size_t stride) {
    if (seen.trail_strength == 0_fx) return;
    const Fixed since_newest = Fixed::ratio((seen.now % trail_interval).count(), ViewTime(trail_interval).count());
    Vec3 from = to_world(trail.source, seen.contact.pose);
    int from_shade = trail_shade(seen, trail, from, 0_fx);
    for (std::size_t point = stride - 1; point < seen.entity.trail_length; point += stride) {
        const Vec3 to = to_world(trail.source, seen.entity.trail.at(point));
        const Fixed intervals_ago = since_newest + Fixed::from_int(static_cast<int>(point));
        const Fixed trail_age = inverse_lerp(intervals_ago, 0_fx, Fixed::from_int(trail_points - 1));
        const int to_shade = trail_shade(seen, trail, to, trail_age);
        if (from_shade + to_shade > 1) {
            seen.scene.lines.push_back(
                {from, to, trail.ramp, from_shade, to_shade, trail.width_by_age.at(trail_age), render::Blend::add});
        }
        from = to;
        from_shade = to_shade;
    }
}

void add_projectile(const EntityInView& seen, const ProjectileStyle& style, mesh::Ramp ramp) {
    const Vec3 flame = to_world(style.trail.source, seen.contact.pose);
    const render::Glow glow{.position = flame,
                            .radius = style.radius_by_pulse.at(seen.pulse(style.pulse_period)),
                            .ramp = ramp,
                            .brightness = style.brightness,
                            .min_pixels = seen.builder.min_glow_pixels() * style.min_pixels_scale};
    seen.scene.glows.push_back(as_point(seen, glow));
    if (seen.trail_strength == 0_fx) return;
    seen.scene.lighting.points.push_back({flame, style.light * seen.trail_strength, style.light_half_distance});
    add_trail(seen, style.trail, seen.is_close() ? 1 : far_trail_stride(seen));
}

}  // namespace

void add_exhaust(const EntityInView& seen, mesh::Ramp ramp) {
    if (seen.solidity == 0_fx) return add_ship_point(seen, seen.position, ramp, 0_fx);
    const ExhaustStyle& style = exhaust_style;
    const sim::ShipClass& ship_class = seen.content[static_cast<ClassId>(seen.contact.type)];
    const Fixed speed = dot(seen.contact.velocity, forward_of(seen.contact.pose.orientation));
    const Fixed throttle = inverse_lerp(speed, 0_fx, ship_class.speed);
    const Fixed boost = inverse_lerp(speed, ship_class.speed, ship_class.boost_speed);
    const Fixed thrust = throttle + boost;
    const Fixed trail_brightness = style.trail_brightness_by_thrust.at(thrust);
    const Fixed closeness = seen.closeness();
    if (closeness > 0_fx) {
        const Fixed flicker = 1_fx + style.flicker_depth.of(seen.pulse(style.flicker_period));
        for (const sim::Engine& engine : ship_class.engines) {
            add_engine_flame(seen.builder, seen.contact.pose, engine, ramp, thrust * flicker, closeness);
            const Linear width{.base = engine.radius * style.trail_width};
            add_trail(seen, {engine.position, ramp, trail_brightness * closeness, width}, 1);
        }
    }
    if (closeness == 1_fx) return;

    const Fixed farness = 1_fx - closeness;
    const Vec3 tail = z_axis * -seen.radius;
    const Fixed brightness = style.distant_idle_brightness + style.distant_brightness_per_thrust.of(thrust);
    add_ship_point(seen, to_world(tail * seen.solidity / 2, seen.contact.pose), ramp, brightness * farness);
    add_trail(seen, {tail, ramp, trail_brightness * farness, {.base = style.distant_trail_width}},
              far_trail_stride(seen));
}

void add_missile_flame(const EntityInView& seen) {
    add_projectile(seen, missile_style, seen.content[static_cast<WeaponId>(seen.contact.type)].ramp);
}

void add_flare_flame(const EntityInView& seen) { add_projectile(seen, flare_style, mesh::Ramp::yellow); }

// One for each point in the newer half of the trail. The point's place is its seed, so it keeps its course.
void add_embers(const EntityInView& seen) {
    const EmberStyle& style = ember_style;
    const Fixed newest_age = seconds(seen.now % trail_interval);
    for (std::size_t point = 0; point < seen.entity.trail_length / 2; ++point) {
        const Fixed ember_age = newest_age + seconds(trail_interval) * static_cast<int>(point);
        const Vec3 source = seen.entity.trail.at(point).position;
        const Vec3 velocity = Random(static_cast<std::uint32_t>(source.x.raw)).in_cube(style.drift_speed);
        const Fixed brightness = style.brightness_by_age.at(ember_age) * seen.nearness() *
                                 style.brightness_by_distance.at(distance(source, seen.scene.camera.position));
        if (brightness == 0_fx) continue;
        seen.scene.glows.push_back(
            {source + velocity * ember_age, style.radius_by_age.at(ember_age), mesh::Ramp::fire, brightness});
    }
}

}  // namespace farplane::view
