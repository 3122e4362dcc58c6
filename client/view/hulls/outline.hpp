#pragma once

#include <span>
#include <vector>

#include "shared/math/plane.hpp"
#include "shared/mesh/mesh.hpp"

namespace farplane::view {

// The corners of a flat convex polygon, in a face's order.
using Outline = std::vector<Vec3>;

[[nodiscard]] Outline outline_of(const mesh::MeshData& mesh, const mesh::Face& face);
[[nodiscard]] Vec3 middle_of(std::span<const Vec3> points);

[[nodiscard]] inline Fixed height_above(const Plane& plane, Vec3 point) {
    return dot(plane.normal, point) - plane.distance;
}

// The part that is on the side of the plane's normal.
[[nodiscard]] Outline part_above(const Outline& outline, const Plane& plane);

// Adds it as faces with the colour, finish and tone of `look`. Fewer than three corners add nothing.
void add_outline(mesh::MeshData& mesh, const Outline& outline, mesh::Face look);

}  // namespace farplane::view
