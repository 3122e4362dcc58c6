#include "client/view/effects/dust.hpp"

#include "client/view/colours.hpp"
#include "client/view/style.hpp"

// The motes fill a cube that is tiled through the world. One cube's worth is drawn, around a point ahead of the camera.

namespace farplane::view {
namespace {

constexpr struct DustStyle {
    int motes = 240;
    Fixed half_side = 512_fx;  // of the cube: a power of two, so that wrapping is a mask
    Fixed centre_ahead = 380_fx;
    Fixed fades_beyond = 300_fx;  // from the centre along any axis, so that a mote wraps unseen
    Fixed brightness = 0.5_fx;
    Fraction tail_shade{1, 3};
    Fixed exposure = 0.05_fx;  // a streak is as long as the camera moves in this time
    Fixed longest_streak = 120_fx;
} dust_style;

// Into the range from -half_side to half_side.
Fixed wrapped_into_cube(Fixed offset) {
    constexpr std::int32_t mask = dust_style.half_side.raw * 2 - 1;
    return Fixed::from_raw(offset.raw & mask) - dust_style.half_side;
}

}  // namespace

void add_dust(render::Scene& scene, Vec3 velocity) {
    const DustStyle& style = dust_style;
    const Vec3 centre = scene.camera.position + scene.camera.basis.forward * style.centre_ahead;
    const Vec3 streak = limit_length(velocity * style.exposure, style.longest_streak);
    Random random;
    for (int i = 0; i < style.motes; ++i) {
        const auto [x, y, z] = random.in_cube(style.half_side) - centre;
        const Vec3 offset{wrapped_into_cube(x), wrapped_into_cube(y), wrapped_into_cube(z)};
        const Fixed outermost = std::max({abs(offset.x), abs(offset.y), abs(offset.z)});
        const int shade = shade_for(inverse_lerp(outermost, style.half_side, style.fades_beyond) * style.brightness);
        if (shade == 0) continue;
        scene.lines.push_back({.from = centre + offset,
                               .to = centre + offset + streak,
                               .ramp = mesh::Ramp::steel,
                               .from_shade = shade,
                               .to_shade = style.tail_shade.of(shade),
                               .blend = render::Blend::add});
    }
}

}  // namespace farplane::view
