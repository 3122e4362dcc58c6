#pragma once

#include <cstdint>
#include <vector>

#include "client/render/camera.hpp"
#include "client/render/wash.hpp"
#include "shared/sim/sky.hpp"

namespace farplane {

// The clouds of a whole sky, baked onto the faces of a cube, with the glow around its sun and its planet.
class Nebula {
public:
    explicit Nebula(const Sky& sky);

    // Fills in every sample of the wash.
    void sample(const Viewport& viewport, Wash& wash) const;

private:
    std::vector<std::uint32_t> texels_;  // brightness, and the mix 16 bits above it, to interpolate both at once
};

// The clouds and the stars gather along the great circle around this.
[[nodiscard]] Vec3 galactic_pole(const Sky& sky);

}  // namespace farplane
