#include "client/view/effects/impact.hpp"

#include "client/view/colours.hpp"
#include "shared/math/random.hpp"

namespace farplane::view {
namespace {

constexpr struct ImpactStyle {
    Fixed glow_radius = 20_fx;
    Fixed glow_brightness = 1.5_fx;
    Fixed glow_lift = 30_fx;

    Fixed detail_range = 2000_fx;  // beyond it there is only the glow
    Fixed light_height = 40_fx;
    Fixed light_half_distance = 90_fx;

    int sparks = 7;
    Fixed spark_reach = 55_fx;
    Fixed spark_width = 0.6_fx;
    Fixed spark_last_brightness = 0.3_fx;
    int spark_tail_shade = 2;
} impact_style;

}  // namespace

void add_impact(SceneBuilder& builder, Vec3 position, Vec3 outward, mesh::Ramp ramp, ViewTime struck, ViewTime now) {
    const ImpactStyle& style = impact_style;
    render::Scene& scene = builder.scene();
    const Fixed life = inverse_lerp(seconds(now - struck), 0_fx, seconds(impact_time));
    const Fixed left = 1_fx - life;
    scene.glows.push_back({.position = position,
                           .radius = style.glow_radius,
                           .ramp = ramp,
                           .brightness = left * left * style.glow_brightness,
                           .min_pixels = builder.min_glow_pixels(),
                           .lift = style.glow_lift});
    if (!within(position, scene.camera.position, style.detail_range)) return;

    scene.lighting.points.push_back({position + outward * style.light_height, left, style.light_half_distance});
    Random random(static_cast<std::uint64_t>(struck.count()));
    for (int i = 0; i < style.sparks; ++i) {
        const Vec3 reach = (outward + random.in_cube(1_fx)) * style.spark_reach;
        scene.lines.push_back({.from = position + reach * (life * life),
                               .to = position + reach * ease_out(life),
                               .ramp = mesh::Ramp::fire,
                               .from_shade = style.spark_tail_shade,
                               .to_shade = shade_for(left + style.spark_last_brightness),
                               .width = style.spark_width,
                               .blend = render::Blend::add});
    }
}

}  // namespace farplane::view
