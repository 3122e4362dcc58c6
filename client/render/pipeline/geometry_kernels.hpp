#pragma once

#include <vector>

#include "client/render/pipeline/placement.hpp"

namespace farplane::render {

// The kernels keep each field in an array of its own, with max_lanes spare entries after the last.
using IntArray = std::vector<std::int32_t>;

struct ProjectedVertices {
    IntArray xy;  // See pack().
    IntArray depth;
};

// The triangles of one object that have not been culled so far.
struct TriangleList {
    [[nodiscard]] std::array<std::int32_t*, 3> corner_arrays() {
        return {corners[0].data(), corners[1].data(), corners[2].data()};
    }

    int count = 0;
    IntArray ids;
    std::array<IntArray, 3> corners;  // Packed points, in the order that is clockwise for a front face.
};

// A tiny triangle's bounding box holds at most this many pixel centres each way.
inline constexpr int tiny_side = 4;

// The triangles that may cover a pixel centre. A tiny one is finished here as a mask. A large one goes on to the setup.
struct CoveringTriangles {
    int tiny_count = 0;
    IntArray tiny_ids;      // With room after them for the ids of every other survivor, so that all are lit in one run.
    IntArray tiny_origins;  // The packed pixel at the top left of the mask.
    IntArray tiny_masks;    // Bit 4 * row + column. Never zero.

    int large_count = 0;
    IntArray large_ids;
};

void project_compact(const PackedMesh& mesh, const CompactProjection& projection, ProjectedVertices& vertices);

// Back-face culling in object space. Faces within rounding of edge-on stay: their winding on the screen decides.
// Lists only their ids.
void select_facing(const PackedMesh& mesh, const LocalEye& eye, TriangleList& facing);

// Drops the triangles that cover no pixel centre, and works out which ones the tiny ones cover. Overwrites `facing`.
void select_covering(TriangleList& facing, const SubpixelGrid& grid, CoveringTriangles& covering);

}  // namespace farplane::render
