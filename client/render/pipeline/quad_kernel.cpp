#include "client/render/pipeline/coverage.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/quad_kernel.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/points-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints cross(Points a, Points b) {
    const Points swapped = points(swap_halves(hn::BitCast(ints, b)));
    return pairwise_dot(hn::OddEven(hn::Neg(a), a), swapped);
}

// Whether the triangles (a, b, c) and (d, c, b) make a convex quad whose leftmost corner is opposite its rightmost. It
// takes its gradients from the first, which must be large and thick enough to give them fairly.
HWY_INLINE Mask make_simple_quads(Ints a, Ints b, Ints c, Ints d) {
    const auto is_left_of = [](Ints one, Ints other) HWY_ATTR { return swap_halves(one) < swap_halves(other); };
    // Either b and c both lie between a and d from left to right, or neither does and they are on opposite sides.
    const Mask b_between = hn::Xor(is_left_of(a, b), is_left_of(d, b));
    const Mask c_between = hn::Xor(is_left_of(a, c), is_left_of(d, c));
    const Mask a_between = hn::Xor(is_left_of(a, b), is_left_of(a, c));
    const Mask nested = hn::Or(hn::And(b_between, c_between), hn::AndNot(hn::Or(b_between, c_between), a_between));

    // The areas fit 30 bits if no corner is too far from the first.
    const Points to_b = hn::SaturatedSub(points(b), points(a));
    const Points to_c = hn::SaturatedSub(points(c), points(a));
    const Points to_d = hn::SaturatedSub(points(d), points(a));
    constexpr int farthest = 1 << 14;
    const Mask in_reach = in_neither(hn::Or(hn::Max(hn::Max(to_b, to_c), to_d) > splat_short(farthest),
                                            hn::Min(hn::Min(to_b, to_c), to_d) < splat_short(-farthest)));
    const Ints winding = hn::BroadcastSignBit(cross(to_b, to_c));
    const auto area = [&](Points from, Points to) HWY_ATTR { return (cross(from, to) ^ winding) - winding; };
    const Ints first = area(to_b, to_c);
    const Ints at_b = area(to_b, to_d);
    const Ints at_c = area(to_d, to_c);
    const Ints second = at_b + at_c - first;
    constexpr int least_thickness = 4;  // in subpixels
    const Ints too_thin = pairwise_dot(hn::Abs(to_c - to_b), splat_short(least_thickness));
    const Ints least = hn::Min(hn::Min(hn::Min(at_b, at_c), hn::Min(second, first + first - second)), first - too_thin);
    return hn::And(hn::And(nested, in_reach), least > splat(0));
}

// Whether a plane through these depths stays in range out to the fourth corner of such a quad, where it is at most
// twice their spread beyond them.
HWY_INLINE Mask can_extend(const std::array<Ints, 3>& depths) {
    const auto [a, b, c] = depths;
    const Ints farthest = hn::Min(hn::Min(a, b), c);
    const Ints nearest = hn::Max(hn::Max(a, b), c);
    const Ints room = hn::Min(farthest - splat(depth_margin), splat(depth_range) - nearest);
    return nearest - farthest < hn::ShiftRight<1>(room);
}

// Widens each packed pair of rows to take in the other's.
HWY_INLINE Ints joined_rows(Ints one, Ints other) {
    return hn::BitCast(ints, hn::OddEven(hn::Max(points(one), points(other)), hn::Min(points(one), points(other))));
}

void join_quads(const PackedMesh& mesh, const ProjectedVertices& vertices, const std::uint16_t* colours,
                CoveringTriangles& covering) {
    const std::int32_t* const all_points = vertices.points.data();
    const std::int32_t* const depths = vertices.depths.data();
    const std::int32_t* const partners = mesh.partners.data();
    std::int32_t* const rows = covering.large_rows.data();
    std::int32_t* const fourth_points = covering.fourth_points.data();
    std::int32_t* const facets = covering.facets.ids.data();
    const int count = covering.large.count;
    int facet_count = 0;
    unsigned second_halves = 0;  // A bit for each lane, and one for the first of the next vector.
    for (int i = 0; i < count; i += lanes) {
        const std::int32_t* const ids = covering.large.ids.data() + i;
        const auto [a, b, c] = load_corners(all_points, ids);
        const Mask precedes_partner =
            hn::And(load_corners(partners, ids).front() == load(ids + 1), iota_from(i + 1) < splat(count));
        Mask joins = hn::And(precedes_partner, load(colours + i) == load(colours + i + 1));
        Ints fourth = a;
        if (!hn::AllFalse(ints, joins)) {
            const Ints d = load_corners(all_points, ids + 1).back();
            joins = hn::And(joins, hn::And(make_simple_quads(a, b, c, d), can_extend(load_corners(depths, ids))));
            fourth = select(joins, d, a);
            const Ints own_rows = load(rows + i);
            store(joined_rows(own_rows, select(joins, load(rows + i + 1), own_rows)), rows + i);
        }
        store(fourth, fourth_points + i);

        second_halves = (second_halves >> lanes) | (bits_of(joins) << 1);
        const Compressor kept(bits_of(iota_from(i) < splat(count)) & ~second_halves);
        store(kept.chosen_lanes() + splat(i), facets + facet_count);
        facet_count += kept.count();
    }
    covering.facets.count = facet_count;
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(join_quads);

void join_quads(const PackedMesh& mesh, const ProjectedVertices& vertices, const std::uint16_t* colours,
                CoveringTriangles& covering) {
    HWY_DYNAMIC_DISPATCH(join_quads)(mesh, vertices, colours, covering);
}

}  // namespace farplane::render
#endif
