#pragma once

#include <span>

#include "client/render/pipeline/bands.hpp"
#include "client/render/pipeline/geometry_kernels.hpp"
#include "client/render/pipeline/lighting.hpp"
#include "client/render/pipeline/triangle.hpp"
#include "client/render/renderer.hpp"

namespace farplane::render {

// What holds for a whole frame.
struct FrameSetup {
    const ViewVolume& view;
    const FrameLights& lights;
    const RenderOptions& options;
    BandLayout bands;
};

// One job of the geometry stage: the triangles of a run of the frame's objects, set up and binned by band.
struct Batch {
    Bins<TinyTriangle> tiny;
    Bins<Triangle> large;
    RenderCounts counts;
};

// One thread's working memory for turning objects into triangles.
struct GeometryScratch {
    ProjectedVertices vertices;
    std::vector<std::uint8_t> outcodes;
    TriangleList facing;
    CoveringTriangles covering;
    std::vector<std::int32_t> crossing;  // Triangles that need clipping.
    ObjectLights object_lights;
    IntArray levels;
};

// Culls back faces, projects, drops what covers nothing, lights, clips and sets up.
void build_batch(std::span<const Placement* const> objects, const FrameSetup& frame, GeometryScratch& scratch,
                 Batch& batch);

}  // namespace farplane::render
