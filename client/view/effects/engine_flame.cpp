#include "client/view/effects/engine_flame.hpp"

#include "client/view/style.hpp"

namespace farplane::view {
namespace {

// Lengths are in the engine's radii, and each Linear is of the thrust.
constexpr struct FlameStyle {
    Linear glow_radius{.base = 1.4_fx, .gain = 0.3_fx};
    Fixed idle_brightness = 0.75_fx;
    Fraction brightness_per_thrust{1, 8};
    Fixed idle_length = 2_fx;
    Linear length_per_thrust{.base = 3_fx, .gain = 2_fx};
    Fixed half_width = 0.8_fx;
    int nozzle_shade = 10;
    int tip_shade = 2;
} flame_style;

}  // namespace

void add_engine_flame(SceneBuilder& builder, const Pose& pose, const sim::Engine& engine, mesh::Ramp ramp, Fixed thrust,
                      Fixed opacity) {
    const FlameStyle& style = flame_style;
    render::Scene& scene = builder.scene();
    const Basis axes = basis_of(pose.orientation);
    const Vec3 nozzle = to_world(engine.position, pose);
    scene.glows.push_back({.position = nozzle,
                           .radius = engine.radius * style.glow_radius.at(thrust),
                           .ramp = ramp,
                           .brightness = (style.idle_brightness + style.brightness_per_thrust.of(thrust)) * opacity,
                           .min_pixels = builder.min_glow_pixels(),
                           .lift = engine.radius});

    const Fixed radii_long = style.idle_length + thrust * style.length_per_thrust.at(thrust);
    const Vec3 tip = nozzle - axes.forward * (engine.radius * radii_long);
    const int nozzle_shade = (opacity * style.nozzle_shade).round();
    for (const Vec3 across : {axes.right, axes.up}) {
        const Vec3 half = across * (engine.radius * style.half_width);
        scene.polygons.push_back({.corners = {nozzle - half, nozzle + half, tip},
                                  .corner_count = 3,
                                  .ramp = ramp,
                                  .shades = {nozzle_shade, nozzle_shade, (opacity * style.tip_shade).round()},
                                  .blend = render::Blend::add});
    }
}

}  // namespace farplane::view
