#include "client/view/sky/bodies.hpp"

#include <optional>

#include "client/view/motion.hpp"
#include "client/view/sky/noise.hpp"
#include "shared/math/random.hpp"

namespace farplane {
namespace {

constexpr Angle widest_body = 50_deg;
constexpr Fixed ring_inner = 1.3_fx;
constexpr Fixed ring_outer = 2.15_fx;

// The planet's north, tipped toward the eye.
constexpr Vec3 north{0_fx, 0.96_fx, -0.28_fx};

// Works on a unit sphere at the origin, seen along +z.
class PlanetPainter {
public:
    PlanetPainter(const Sky& sky, const Basis& axes) : seed_(sky.seed), ringed_(sky.planet_rings) {
        const Vec3 sun = unit(sky.toward_sun);
        sun_ = {dot(sun, axes.right), dot(sun, axes.up), dot(sun, axes.forward)};
    }

    Texel operator()(Fixed x, Fixed y) const {
        const Fixed inside = 1_fx - x * x - y * y;
        const Vec3 on_ring{x, y, -(y * north.y) / north.z};
        if (inside <= 0_fx || on_ring.z < 0_fx) {
            if (const Fixed density = ring_density(on_ring); density > 0_fx) return ring(on_ring, density);
        }
        return inside > 0_fx ? globe({x, y, -sqrt(inside)}) : Texel{};
    }

private:
    [[nodiscard]] Fixed ring_density(Vec3 point) const {
        if (!ringed_ || !within(point, {}, ring_outer) || within(point, {}, ring_inner)) return {};
        const Fixed grooves = fractal_noise({length(point) * 9, {}, {}}, 3, seed_ + 7);
        return grooves < 0.36_fx ? 0_fx : grooves;
    }

    [[nodiscard]] Texel ring(Vec3 point, Fixed density) const {
        const Fixed toward_sun = dot(point, sun_);
        const Fixed lit = toward_sun > 0_fx ? 1_fx : progress(length(point - sun_ * toward_sun), 0.96_fx, 1.04_fx);
        return texel_of(Ramp::planet, density * lerp(0.14_fx, 1.05_fx, lit));
    }

    [[nodiscard]] Fixed ring_shadow(Vec3 normal) const {
        const Fixed reach = -dot(normal, north) / dot(sun_, north);
        return reach > 0_fx && reach < 4_fx ? ring_density(normal + sun_ * reach) : 0_fx;
    }

    [[nodiscard]] Texel globe(Vec3 normal) const {
        const Fixed facing = dot(normal, sun_);
        const Fixed slant = progress(facing, -0.12_fx, 1_fx);
        const Fixed day = slant * (2_fx - slant) * (1_fx - ring_shadow(normal));
        const Fixed edge = 1_fx + normal.z;
        const Fixed air = edge * edge * edge * progress(facing, -0.45_fx, 0.5_fx) * 0.5_fx;
        const auto [ramp, albedo] = ringed_ ? bands(normal) : seas_and_clouds(normal);
        return texel_of(air > 0.25_fx ? Ramp::planet : ramp, albedo * (0.06_fx + day) + air);
    }

    [[nodiscard]] std::pair<Ramp, Fixed> bands(Vec3 normal) const {
        const Fixed storms = fractal_noise(swirled(normal * 4, 0.4_fx, seed_), 3, seed_ + 3);
        const Fixed latitude = dot(normal, north) * 6 + storms * 0.8_fx;
        return {Ramp::planet, 0.18_fx + fractal_noise({latitude, {}, {}}, 3, seed_ + 5) * 0.75_fx};
    }

    [[nodiscard]] std::pair<Ramp, Fixed> seas_and_clouds(Vec3 normal) const {
        const Vec3 stretched{normal.x * 3, dot(normal, north) * 6, normal.z * 3};
        const Fixed cloud = progress(fractal_noise(swirled(stretched, 0.45_fx, seed_), 5, seed_), 0.5_fx, 0.68_fx);
        const Fixed height = fractal_noise(normal * 2.4_fx, 6, seed_ + 11);
        if (height > 0.54_fx && cloud < 0.4_fx) return {Ramp::olive, height * 0.75_fx + cloud / 2};
        return {Ramp::planet, lerp(0.2_fx + height * 0.6_fx, 0.85_fx, cloud)};
    }

    std::uint32_t seed_;
    bool ringed_;
    Vec3 sun_;
};

}  // namespace

Billboard make_planet(const Sky& sky) {
    const Vec3 tilted_up = y_axis + Random(sky.seed + 1).direction() * 0.55_fx;
    const Basis axes = Basis::looking(sky.toward_planet, tilted_up);
    return {{.axes = axes,
             .radius = std::min(sky.planet_radius, widest_body),
             .texels_in_unit = sky.planet_rings ? 208 : 288,
             .half_width = (sky.planet_rings ? ring_outer : 1_fx) + 0.02_fx,
             .half_height = 1.02_fx,
             .blend = Blend::opaque},
            PlanetPainter(sky, axes)};
}

Billboard make_sun(const Sky& sky) {
    constexpr int discs_in_corona = 5;
    static constexpr Fixed disc = 1_fx / discs_in_corona;
    const auto picture = [seed = sky.seed, ramp = sky.sun_ramp](Fixed x, Fixed y) {
        const Vec3 offset{x, y, {}};
        const Fixed near = progress(length(offset), 1_fx, disc);
        if (near == 0_fx) return Texel{};
        if (near == 1_fx) return texel_of(Ramp::grey, 1_fx);
        const Fixed ray = progress(fractal_noise(unit(offset) * 5, 2, seed), 0.45_fx, 0.85_fx);
        const Fixed corona = near * near * near;
        const Fixed light = corona * (0.2_fx + corona * corona * 0.7_fx) + near * near * ray * 0.3_fx;
        return light < 0.01_fx ? Texel{} : texel_of(ramp, light);
    };
    return {{.axes = Basis::looking(sky.toward_sun),
             .radius = std::min(sky.sun_radius, widest_body / discs_in_corona) * discs_in_corona,
             .texels_in_unit = 112,
             .half_width = 1_fx,
             .half_height = 1_fx,
             .blend = Blend::add},
            picture};
}

}  // namespace farplane
