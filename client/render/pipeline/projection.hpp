#pragma once

#include <optional>

#include "client/render/pipeline/placement.hpp"

namespace farplane::render {

// A value across a mesh: centre + (fraction + dot(position, gradient) * w at the centre / w) / 2^shift. The part in
// brackets fits 16 bits.
struct Interpolant {
    LaneVec3 gradient;
    std::int32_t fraction = 0;
    int shift = 0;
    std::int32_t centre = 0;
};

// How to project a mesh that needs no clipping and whose w varies by a quarter at most, in 16-bit lanes.
struct CompactProjection {
    // Nothing if the object is too near or too large.
    [[nodiscard]] static std::optional<CompactProjection> of(const ObjectSpace& space, const ViewVolume& view);

    LaneVec3 w_change;  // Relative to w at the centre.
    Interpolant x;
    Interpolant y;
    Interpolant depth;  // Its shift is not positive.
};

// A value across a mesh: centre + dot(fine position, gradient) / 2^32.
struct LinearForm {
    LaneVec3 gradient;
    std::int32_t centre = 0;
};

// How to project any mesh, in 32-bit lanes and with a division for each vertex. Its clip space is scaled to fill 30
// bits.
struct PreciseProjection {
    // x / w and y / w are in units of 2^screen_bits subpixels, which is a little more than the guard band.
    static constexpr int screen_bits = 15;

    [[nodiscard]] static PreciseProjection of(const ObjectSpace& space, const ViewVolume& view);

    LinearForm x;
    LinearForm y;
    LinearForm z;
    std::optional<std::int32_t> parallel_w;  // In perspective, w is z.
    std::int32_t near_plane = 0;
    std::int32_t far_plane = 0;
    Point axis;

    // The depth is base + scale * 2^exponent, times 1 / z, or in parallel times far_plane - z.
    std::int32_t depth_base = 0;
    std::int32_t depth_scale = 0;
    int depth_exponent = 0;
};

// A vertex's outcode has a bit for each clipping plane that it is surely beyond, and this one unless it is surely
// inside them all.
inline constexpr std::int16_t maybe_outside = 1 << 6;

// The vertices of a mesh's strip on the screen. Of one that may be outside, only the outcode means anything.
struct ProjectedVertices {
    LaneArray<std::int32_t> points;  // See pack().
    LaneArray<std::int32_t> depths;

    // The first pixel centre of the frame at or after each, or the frame's end. They are from the grid's origin.
    LaneArray<std::int16_t> columns;
    LaneArray<std::int16_t> rows;

    bool has_outcodes = false;  // Without them, all are inside.
    LaneArray<std::int16_t> outcodes;
};

void project_compact(const PackedMesh& mesh, const CompactProjection& projection, const SubpixelGrid& grid,
                     ProjectedVertices& vertices);
void project_precise(const PackedMesh& mesh, const PreciseProjection& projection, const SubpixelGrid& grid,
                     ProjectedVertices& vertices);

}  // namespace farplane::render
