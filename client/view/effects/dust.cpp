#include "client/view/effects/dust.hpp"

#include "client/view/colours.hpp"
#include "client/view/motion.hpp"
#include "shared/math/random.hpp"

namespace farplane {
namespace {

constexpr int mote_count = 240;

// Half of the distance at which the motes repeat: a power of two, so that wrapping is a mask.
constexpr Fixed half_period = 512_fx;

// How long the eye's shutter is open, in seconds.
constexpr Fixed exposure = 0.05_fx;

Fixed wrapped(Fixed offset) { return Fixed::from_raw(offset.raw & (half_period.raw * 2 - 1)) - half_period; }

}  // namespace

void show_dust(Scene& scene, Vec3 velocity) {
    // Most of the one copy that is drawn lies ahead, where it can be seen.
    const Vec3 middle = scene.camera.position + scene.camera.basis.forward * 380_fx;
    const Vec3 streak = limit_length(velocity * exposure, 120_fx);
    Random random;
    for (int i = 0; i < mote_count; ++i) {
        const Vec3 from_middle = random.in_cube(half_period) - middle;
        const Vec3 offset{wrapped(from_middle.x), wrapped(from_middle.y), wrapped(from_middle.z)};
        const Fixed outermost = std::max({abs(offset.x), abs(offset.y), abs(offset.z)});
        const int shade = shade_for(progress(outermost, half_period, 300_fx) * 0.5_fx);
        const Vec3 mote = middle + offset;
        if (shade > 0) scene.lines.push_back({mote, mote + streak, Ramp::steel, shade, shade / 3, {}, Blend::add});
    }
}

}  // namespace farplane
