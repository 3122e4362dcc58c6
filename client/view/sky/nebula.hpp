#pragma once

#include <cstdint>
#include <vector>

#include "client/render/camera.hpp"
#include "client/render/dithered_gradient.hpp"
#include "shared/sim/data/sky.hpp"

namespace farplane::view {

// The clouds of a whole sky, baked onto the faces of a cube, with the glow around its sun and its planet.
class Nebula {
public:
    explicit Nebula(const sim::Sky& sky);

    // Fills in every sample of the gradient.
    void sample(const render::Viewport& viewport, render::DitheredGradient& gradient) const;

private:
    // Face after face, row after row. A texel has its brightness in the lowest byte and its mix of the two ramps in the
    // third, so that one multiplication interpolates both.
    std::vector<std::uint32_t> texels_;
};

// The clouds and the stars gather along the great circle around this.
[[nodiscard]] Vec3 galactic_pole(const sim::Sky& sky);

}  // namespace farplane::view
