#pragma once

#include <array>

#include "client/render/pipeline/lane_array.hpp"
#include "shared/mesh/mesh.hpp"

namespace farplane::render {

// One array for each component.
template <typename Number>
struct VectorColumns {
    LaneArray<Number> x;
    LaneArray<Number> y;
    LaneArray<Number> z;
};

// What lighting needs of a triangle's face: one row of four words, each with two halves.
struct PackedFace {
    // The low halves are the normal's components, and the high halves those of the face's centre.
    std::array<std::int32_t, 3> normal_and_centre{};

    // The low half is the tone, as a 1.15 fraction. The high half is the ramp's darkest fine colour, plus the finish.
    std::int32_t material = 0;
};

// Fine positions have this many fractional bits.
inline constexpr int fine_bits = 31;

// A mesh as the kernels read it: one triangle strip (see strip.hpp), so that the corners of a vector of triangles lie
// side by side. Every array has an entry for each vertex of the strip, and a triangle's id is the place of its first.
// Positions are fractions of the bounding radius, from the sphere's centre. Whatever has 16 bits is a 1.15 fraction.
struct PackedMesh {
    explicit PackedMesh(const mesh::Mesh& mesh);

    Sphere bounds;
    int strip_length = 0;
    int triangle_count = 0;

    VectorColumns<std::int16_t> positions;
    VectorColumns<std::int32_t> fine_positions;  // For when the mesh is too near for 15 bits.
    VectorColumns<std::int16_t> vertex_normals;

    VectorColumns<std::int16_t> plane_normals;
    LaneArray<std::int16_t> plane_distances;

    // A triangle faces an eye that is more than this above its plane. Where the strip has no triangle, no eye is.
    LaneArray<std::int16_t> facing_heights;

    // If a triangle lies in one plane with the next, and that starts with its last two corners: the next one's id.
    // Otherwise -1.
    LaneArray<std::int32_t> partners;

    LaneArray<PackedFace> faces;  // The two triangles of a quad have the same.
};

}  // namespace farplane::render
