#pragma once

#include <cstdint>

#include "shared/mesh/mesh.hpp"

namespace farplane::mesh {

// A closed, lumpy, cratered rock of 20 * 4^detail triangles in Ramp::rock. Its vertices lie between 0.7 and 1 times
// `radius` from the origin, and one seed has the same shape at every detail.
[[nodiscard]] MeshData make_asteroid(std::uint64_t seed, int detail, Fixed radius = 1_fx);

// The same triangles on a sphere.
[[nodiscard]] MeshData make_sphere(int detail, Fixed radius = 1_fx);

}  // namespace farplane::mesh
