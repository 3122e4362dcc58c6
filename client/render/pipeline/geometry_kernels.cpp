#include "client/render/pipeline/geometry_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/geometry_kernels.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

HWY_INLINE Vectors load_vectors(const Columns& columns, int i) {
    return {load(columns.x.data() + i), load(columns.y.data() + i), load(columns.z.data() + i)};
}

// 1 / (1 + t) = (1 - t)(1 + t^2)(1 + t^4), to 16 bits while t is within a quarter. t has 16 fractional bits.
HWY_INLINE Ints reciprocal_of_one_plus(Ints t) {
    const Ints t2 = hn::ShiftRight<16>(t * t);
    const Ints t4 = hn::ShiftRight<16>(t2 * t2);
    const Ints even_terms = t2 + t4 + hn::ShiftRight<16>(t2 * t4);
    return hn::ShiftRight<2>(all((1 << 16) + 2) - t + even_terms - hn::ShiftRight<16>(t * even_terms));
}

HWY_INLINE Ints evaluate(const Interpolant& value, const Vectors& position, Ints nearness) {
    const Ints change = rescale(dot(position, all(value.gradient))) * nearness;
    return hn::ShiftRightSame(change + all(value.fraction), value.shift) + all(value.centre);
}

void project_compact(const PackedMesh& mesh, const CompactProjection& shared, ProjectedVertices& vertices) {
    const CompactProjection projection = shared;  // A copy, which the stores cannot alias.
    for (int i = 0, count = mesh.vertex_count; i < count; i += lanes) {
        const Vectors position = load_vectors(mesh.positions, i);
        const Ints nearness = reciprocal_of_one_plus(rescale(dot(position, all(projection.w_change))));
        const Ints x = evaluate(projection.x, position, nearness);
        const Ints y = evaluate(projection.y, position, nearness);
        store(hn::OrAnd(hn::ShiftLeft<16>(y), x, all(0xFFFF)), vertices.xy.data() + i);
        store(evaluate(projection.depth, position, nearness), vertices.depth.data() + i);
    }
}

// Appends to a list, which may be the one being read.
class ListWriter {
public:
    explicit ListWriter(TriangleList& list)
        : ids_(list.ids.data()), a_(list.corners[0].data()), b_(list.corners[1].data()), c_(list.corners[2].data()) {}

    HWY_INLINE void append(Mask mask, Ints ids, Ints a, Ints b, Ints c) {
        const Chosen chosen(mask);
        chosen.store(ids, ids_ + count_);
        chosen.store(a, a_ + count_);
        chosen.store(b, b_ + count_);
        chosen.store(c, c_ + count_);
        count_ += chosen.count();
    }
    [[nodiscard]] int count() const { return count_; }

private:
    std::int32_t* ids_;
    std::int32_t* a_;
    std::int32_t* b_;
    std::int32_t* c_;
    int count_ = 0;
};

void select_facing(const PackedMesh& mesh, const LocalEye& eye, bool mirrored, TriangleList& facing) {
    const Ints rounding_margin = all(-8 * lane_one);
    const Vectors point = all(eye.point);
    const Ints weight = all(eye.weight);
    const std::int32_t* const a = mesh.corners[0].data();
    const std::int32_t* const b = mesh.corners[mirrored ? 2 : 1].data();
    const std::int32_t* const c = mesh.corners[mirrored ? 1 : 2].data();
    ListWriter kept(facing);
    for (int i = 0, count = mesh.triangle_count; i < count; i += lanes) {
        const Ints ids = counting_from(i);
        const Ints height =
            dot(load_vectors(mesh.plane_normals, i), point) - load(mesh.plane_distances.data() + i) * weight;
        kept.append(hn::And(height > rounding_margin, ids < all(count)), ids, load(a + i), load(b + i), load(c + i));
    }
    facing.count = kept.count();
}

// Packed points, with x and y worked on side by side.
constexpr hn::Repartition<std::int16_t, decltype(ints)> halves;
using Points = hn::Vec<decltype(halves)>;

HWY_INLINE Points points(Ints packed) { return hn::BitCast(halves, packed); }
HWY_INLINE Points all_points(Point p) { return points(all(pack(p))); }
HWY_INLINE Mask in_both(hn::Mask<decltype(halves)> holds) {
    return hn::BitCast(ints, hn::VecFromMask(halves, holds)) == all(-1);
}

// The pixel centres in a triangle's bounding box, from the grid's origin. `end` is one past the last.
struct Boxes {
    Points first;
    Points end;
};

HWY_INLINE Boxes boxes_around(Ints a, Ints b, Ints c, int bits) {
    const Points round_up = hn::Set(halves, static_cast<std::int16_t>((1 << bits) - 1));
    return {hn::ShiftRightSame(hn::Min(hn::Min(points(a), points(b)), points(c)) + round_up, bits),
            hn::ShiftRightSame(hn::Max(hn::Max(points(a), points(b)), points(c)) + round_up, bits)};
}

HWY_INLINE Boxes frame_box(const Grid& grid) {
    return {all_points(Point{} - grid.origin), all_points(Point{grid.size.width, grid.size.height} - grid.origin)};
}

// Leaves in the list the triangles whose box holds a pixel centre of the frame, with packed points for corners.
void keep_boxes_with_pixels(TriangleList& list, const std::int32_t* xy, const Grid& grid) {
    const int count = list.count;
    const int bits = grid.bits;
    const Boxes frame = frame_box(grid);
    for (Column& corner : list.corners) store(all(0), corner.data() + count);
    ListWriter kept(list);
    for (int i = 0; i < count; i += lanes) {
        const Ints a = gather(xy, load(list.corners[0].data() + i));
        const Ints b = gather(xy, load(list.corners[1].data() + i));
        const Ints c = gather(xy, load(list.corners[2].data() + i));
        const Boxes box = boxes_around(a, b, c, bits);
        const Mask has_pixel = in_both(hn::Max(box.first, frame.first) < hn::Min(box.end, frame.end));
        kept.append(hn::And(has_pixel, counting_from(i) < all(count)), load(list.ids.data() + i), a, b, c);
    }
    list.count = kept.count();
}

// The Edge of triangle.hpp for a tiny triangle in each lane. A lane holds two values, for a pixel and for the one two
// rows down, each offset so that its top bit says "inside".
struct TinyEdges {
    // The points are relative to the first pixel.
    HWY_INLINE TinyEdges(Points from_point, Points to_point, int bits) {
        const Ints from = hn::BitCast(ints, from_point);
        const Ints along = hn::BitCast(ints, to_point - from_point);
        const Ints dx = low_half(along);
        const Ints dy = high_half(along);
        const Ints top_left = shift_in_zeros<31>(hn::ShiftLeft<16>(dy) - dx);
        const Ints first =
            hn::ShiftRightSame(dy * low_half(from) - dx * high_half(from) + top_left - all(1), bits) + all(0x8000);
        value = first + hn::ShiftLeft<16>(first + dx + dx);
        leftward = dy + hn::ShiftLeft<16>(dy);
        downward = dx + hn::ShiftLeft<16>(dx);
    }

    Ints value;
    Ints leftward;
    Ints downward;
};

HWY_INLINE Ints coverage_masks(Points a, Points b, Points c, int bits) {
    const TinyEdges ab(a, b, bits);
    const TinyEdges bc(b, c, bits);
    const TinyEdges ca(c, a, bits);
    const Ints top_bits = all(pack({0x8000, -0x8000}));
    Ints masks = all(0);
    const auto test_row = [&](Ints e0, Ints e1, Ints e2) HWY_ATTR {
        HWY_UNROLL(4)
        for (int column = 0; column < tiny_side; ++column) {
            masks = hn::OrAnd(shift_in_zeros<1>(masks), e0 & e1, e2 & top_bits);
            e0 -= ab.leftward;
            e1 -= bc.leftward;
            e2 -= ca.leftward;
        }
    };
    test_row(ab.value, bc.value, ca.value);
    test_row(ab.value + ab.downward, bc.value + bc.downward, ca.value + ca.downward);
    return (shift_in_zeros<8>(masks) & all(0xFF)) | shift_in_zeros<16>(masks);
}

void select_covering(TriangleList& list, const ProjectedVertices& vertices, const Grid& grid,
                     CoveringTriangles& covering) {
    keep_boxes_with_pixels(list, vertices.xy.data(), grid);

    const int bits = grid.bits;
    const Boxes frame = frame_box(grid);
    const Points one = all_points({1, 1});
    int tiny_count = 0;
    int large_count = 0;
    for (int i = 0, count = list.count; i < count; i += lanes) {
        const Ints ids = load(list.ids.data() + i);
        const Ints a = load(list.corners[0].data() + i);
        const Ints b = load(list.corners[1].data() + i);
        const Ints c = load(list.corners[2].data() + i);
        const Boxes box = boxes_around(a, b, c, bits);
        const Mask listed = counting_from(i) < all(count);
        const Points end_of_mask = hn::Min(box.first + all_points({tiny_side, tiny_side}), frame.end);
        const Mask tiny = in_both(hn::And(box.end<end_of_mask + one, box.first + one> frame.first));

        const Chosen large(hn::AndNot(tiny, listed));
        large.store(ids, covering.large_ids.data() + large_count);
        large_count += large.count();

        const Points corner = hn::ShiftLeftSame(box.first, bits);
        const Ints masks = coverage_masks(points(a) - corner, points(b) - corner, points(c) - corner, bits);
        const Chosen covers(hn::And(hn::And(tiny, listed), masks > all(0)));
        covers.store(ids, covering.tiny_ids.data() + tiny_count);
        covers.store(hn::BitCast(ints, box.first - frame.first), covering.tiny_origins.data() + tiny_count);
        covers.store(masks, covering.tiny_masks.data() + tiny_count);
        tiny_count += covers.count();
    }
    covering.tiny_count = tiny_count;
    covering.large_count = large_count;
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(project_compact);
HWY_EXPORT(select_facing);
HWY_EXPORT(select_covering);

void project_compact(const PackedMesh& mesh, const CompactProjection& projection, ProjectedVertices& vertices) {
    HWY_DYNAMIC_DISPATCH(project_compact)(mesh, projection, vertices);
}

void select_facing(const PackedMesh& mesh, const LocalEye& eye, bool mirrored, TriangleList& facing) {
    HWY_DYNAMIC_DISPATCH(select_facing)(mesh, eye, mirrored, facing);
}

void select_covering(TriangleList& facing, const ProjectedVertices& vertices, const Grid& grid,
                     CoveringTriangles& covering) {
    HWY_DYNAMIC_DISPATCH(select_covering)(facing, vertices, grid, covering);
}

}  // namespace farplane::render
#endif
