#pragma once

#include <array>
#include <vector>

#include "client/render/pipeline/wide_math.hpp"
#include "shared/mesh/mesh.hpp"

namespace farplane::render {

// One array for each component. Positions are 2.14 fractions of the bounding radius, from the sphere's centre.
struct PackedVectors {
    std::vector<std::int16_t> x;
    std::vector<std::int16_t> y;
    std::vector<std::int16_t> z;
};

inline constexpr int normal_bits = 10;

// The places where light is worked out, packed because the lighting kernel has to gather them.
struct LightSamples {
    std::vector<std::int32_t> normal;  // x, y and z from the low end, in normal_bits each.
    std::vector<std::int32_t> xy;      // 16 bits each.
    std::vector<std::int32_t> z;
};

struct PackedTriangle {
    std::array<std::uint32_t, 3> corners;
    mesh::Ramp ramp;
    mesh::Finish finish;
    std::uint8_t tone;
};

// A mesh as the kernels read it. A quad is two triangles that share the quad's light sample.
struct PackedMesh {
    explicit PackedMesh(const mesh::Mesh& mesh);

    Sphere bounds;
    int vertex_count = 0;
    int triangle_count = 0;

    std::vector<Vec3> exact_offsets;  // From the sphere's centre, for when the mesh is too near for 14 bits.
    PackedVectors positions;

    PackedVectors plane_normals;
    std::vector<std::int16_t> plane_distances;
    std::vector<PackedTriangle> triangles;

    LightSamples at_triangles;
    LightSamples at_vertices;
};

}  // namespace farplane::render
