#pragma once

#include "client/render/pipeline/culling.hpp"
#include "client/render/pipeline/facet.hpp"

namespace farplane::render {

// The triangles that may cover a pixel centre. A tiny one becomes a mask, and a large one a facet. Rows are the first
// and the last of the frame in a triangle's box, packed as a point is.
struct CoveringTriangles {
    Rect box;  // Around them all, if there are any.

    // Until finish_tiny(), the words and rows are unset, and a pattern's high half is the last row.
    TriangleList tiny;  // With room for every other survivor too, so that all are lit in one run.
    LaneArray<std::int32_t> tiny_rows;
    LaneArray<std::int32_t> tiny_words;
    LaneArray<std::int32_t> tiny_origins;
    LaneArray<std::int32_t> tiny_patterns;

    TriangleList large;
    LaneArray<std::int32_t> large_rows;
    LaneArray<std::int32_t> fourth_points;  // As a Facet's.
    TriangleList facets;                    // The places in `large` of all but the second halves of quads.
};

// Works out which pixel centres the tiny triangles cover, and drops those that cover none.
void select_covering(const TriangleList& inside, const ProjectedVertices& vertices, bool mirrored,
                     const SubpixelGrid& grid, CoveringTriangles& covering);

// Gives each tiny triangle the mean of its corners' depths and fine colours.
void finish_tiny(const ProjectedVertices& vertices, const std::array<const std::uint16_t*, 3>& colours,
                 CoveringTriangles& covering);

// Sets the facets and their fourth points. A large triangle takes in its partner if the two have one flat colour and
// can be filled as a quad.
void join_quads(const PackedMesh& mesh, const ProjectedVertices& vertices, const std::uint16_t* colours,
                CoveringTriangles& covering);

}  // namespace farplane::render
