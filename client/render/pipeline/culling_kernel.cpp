#include <cstring>

#include "client/render/pipeline/culling.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/culling_kernel.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/shorts-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// Lists the ids whose bits are set. It is a loop of its own, so that no load waits for the count before it.
HWY_INLINE void list_ids(const std::uint8_t* bits, int count, TriangleList& list) {
    std::int32_t* end = list.ids.data();
    Ints first = splat(0);
    for (int i = 0; i < count; i += lanes, first += splat(lanes)) {
        std::uint16_t chosen = 0;
        std::memcpy(&chosen, bits + i / 8, (lanes + 7) / 8);
        const Compressor compressor(static_cast<unsigned>(chosen >> (i % 8)) & ((1U << lanes) - 1));
        store(compressor.chosen_lanes() + first, end);
        end += compressor.count();
    }
    list.count = static_cast<int>(end - list.ids.data());

    // Kernels read whole vectors of ids, so the spare ones must name a triangle too.
    store(splat(0), end);
}

// Whether each triangle's three corners have the same value.
HWY_INLINE ShortMask same_at_corners(const std::int16_t* values) {
    const Shorts middle = load(values + 1);
    return hn::And(load(values) == middle, load(values + 2) == middle);
}

template <bool has_outcodes>
HWY_INLINE void list_candidates(const PackedMesh& mesh, const LocalEye& eye, const ProjectedVertices& vertices,
                                Candidates& candidates) {
    const Vectors point = splat_short(eye.point);
    const Shorts weight = splat_short(eye.weight);
    const VectorReader normals(mesh.plane_normals);
    const std::int16_t* const distances = mesh.plane_distances.data();
    const std::int16_t* const facing_heights = mesh.facing_heights.data();
    const std::int16_t* const columns = vertices.columns.data();
    const std::int16_t* const rows = vertices.rows.data();
    const std::int16_t* const outcodes = vertices.outcodes.data();
    std::uint8_t* const inside_bits = candidates.bits.data();
    std::uint8_t* const crossing_bits = inside_bits + candidates.bits.size() / 2;
    std::size_t facing_count = 0;
    for (int i = 0, count = mesh.strip_length; i < count; i += short_lanes) {
        const Shorts height = hn::SaturatedSub(dot(normals.at(i), point), times(load(distances + i), weight));
        ShortMask kept = height > load(facing_heights + i);
        facing_count += hn::CountTrue(shorts, kept);
        if constexpr (has_outcodes) {
            const Shorts a = load(outcodes + i);
            const Shorts b = load(outcodes + i + 1);
            const Shorts c = load(outcodes + i + 2);
            const ShortMask all_inside = hn::Or3(a, b, c) == splat_short(0);
            const ShortMask maybe_in_view = (a & b & c & splat_short(~maybe_outside)) == splat_short(0);
            hn::StoreMaskBits(shorts, hn::AndNot(all_inside, hn::And(kept, maybe_in_view)), crossing_bits + i / 8);
            kept = hn::And(kept, all_inside);
        }
        const ShortMask between_pixels = hn::Or(same_at_corners(columns + i), same_at_corners(rows + i));
        hn::StoreMaskBits(shorts, hn::AndNot(between_pixels, kept), inside_bits + i / 8);
    }
    list_ids(inside_bits, mesh.strip_length, candidates.inside);
    list_ids(crossing_bits, has_outcodes ? mesh.strip_length : 0, candidates.crossing);
    candidates.facing_count = static_cast<int>(facing_count);
}

void select_candidates(const PackedMesh& mesh, const LocalEye& eye, const ProjectedVertices& vertices,
                       Candidates& candidates) {
    if (vertices.has_outcodes) return list_candidates<true>(mesh, eye, vertices, candidates);
    list_candidates<false>(mesh, eye, vertices, candidates);
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(select_candidates);

void select_candidates(const PackedMesh& mesh, const LocalEye& eye, const ProjectedVertices& vertices,
                       Candidates& candidates) {
    HWY_DYNAMIC_DISPATCH(select_candidates)(mesh, eye, vertices, candidates);
}

}  // namespace farplane::render
#endif
