#pragma once

#include <cstdint>

#include "shared/math/vec3.hpp"

namespace farplane {

// Smooth clouds from 0 to 1, mostly near a half. The largest are a unit across, and each further octave adds detail of
// half the size.
[[nodiscard]] Fixed fractal_noise(Vec3 point, int octaves, std::uint32_t seed);

// A point pushed about by up to `strength`, which draws clouds out into wisps.
[[nodiscard]] Vec3 swirled(Vec3 point, Fixed strength, std::uint32_t seed);

}  // namespace farplane
