#pragma once

#include "client/render/pipeline/projection.hpp"

namespace farplane::render {

// The ids of some of a mesh's triangles, with spare_entries after the last.
struct TriangleList {
    int count = 0;
    LaneArray<std::int32_t> ids;
};

// The triangles that face the eye and may be in view.
struct Candidates {
    int facing_count = 0;          // With those out of view.
    TriangleList inside;           // Their bounding boxes hold a pixel centre of the frame.
    TriangleList crossing;         // They need clipping.
    LaneArray<std::uint8_t> bits;  // Working memory: a bit for each triangle, for each of the lists.
};

// Back faces are culled in object space.
void select_candidates(const PackedMesh& mesh, const LocalEye& eye, const ProjectedVertices& vertices,
                       Candidates& candidates);

}  // namespace farplane::render
