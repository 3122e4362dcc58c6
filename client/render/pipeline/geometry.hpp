#pragma once

#include <span>

#include "client/render/pipeline/bands.hpp"
#include "client/render/pipeline/coverage.hpp"
#include "client/render/pipeline/facet.hpp"
#include "client/render/pipeline/lighting.hpp"
#include "client/render/pipeline/touched_cells.hpp"
#include "client/render/renderer.hpp"

namespace farplane::render {

// What holds for a whole frame.
struct FrameSetup {
    const ViewVolume& view;
    const FrameLights& lights;
    const RenderOptions& options;
    BandLayout bands;
};

// One job of the geometry stage: the triangles of a run of the frame's objects, lit and binned by band.
struct Batch {
    Bins<TinyTriangle> tiny;
    Bins<Facet> large;
    TouchedCells touched;
    RenderCounts counts;
};

// One thread's working memory for turning objects into triangles.
struct GeometryScratch {
    ProjectedVertices vertices;
    Candidates candidates;
    CoveringTriangles covering;
    ObjectLights object_lights;
    LaneArray<std::int32_t> vertex_levels;
    CornerColours colours;
};

// Projects, drops back faces and what covers nothing, lights and clips.
void build_batch(std::span<const Placement* const> objects, const FrameSetup& frame, GeometryScratch& scratch,
                 Batch& batch);

}  // namespace farplane::render
