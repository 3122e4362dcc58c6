#pragma once

#include <vector>

#include "client/render/pipeline/placement.hpp"

namespace farplane::render {

using Column = std::vector<std::int32_t>;

struct ProjectedVertices {
    Column xy;  // See pack().
    Column depth;
};

// Triangles that are still in the running.
struct TriangleList {
    [[nodiscard]] std::array<std::int32_t*, 3> corner_arrays() {
        return {corners[0].data(), corners[1].data(), corners[2].data()};
    }

    int count = 0;
    Column ids;
    std::array<Column, 3> corners;  // Packed points, in the order that is clockwise for a front face.
};

// A tiny triangle's bounding box holds at most this many pixel centres each way.
inline constexpr int tiny_side = 4;

struct CoveringTriangles {
    int tiny_count = 0;
    Column tiny_ids;      // With room after them for the ids of every other survivor, so that all are lit in one run.
    Column tiny_origins;  // The packed pixel at the top left of the mask.
    Column tiny_masks;    // Bit 4 * row + column. Never zero.

    int large_count = 0;
    Column large_ids;
};

void project_compact(const PackedMesh& mesh, const CompactProjection& projection, ProjectedVertices& vertices);

// Back-face culling in object space. Faces within rounding of edge-on stay: their winding on the screen decides.
// Lists only their ids.
void select_facing(const PackedMesh& mesh, const LocalEye& eye, TriangleList& facing);

// Drops the triangles that cover no pixel centre, and works out which ones the tiny ones cover. Overwrites `facing`.
void select_covering(TriangleList& facing, const Grid& grid, CoveringTriangles& covering);

}  // namespace farplane::render
