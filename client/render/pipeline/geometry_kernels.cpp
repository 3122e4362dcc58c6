#include "client/render/pipeline/geometry_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/geometry_kernels.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// Holds the pointers itself, as the compiler must assume that any vector store changes a std::vector.
class ColumnReader {
public:
    explicit ColumnReader(const Columns& columns) : x_(columns.x.data()), y_(columns.y.data()), z_(columns.z.data()) {}

    [[nodiscard]] HWY_INLINE Vectors at(int i) const { return {load(x_ + i), load(y_ + i), load(z_ + i)}; }

private:
    const std::int16_t* x_;
    const std::int16_t* y_;
    const std::int16_t* z_;
};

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
    const ColumnReader positions(mesh.positions);
    std::int32_t* const xy = vertices.xy.data();
    std::int32_t* const depths = vertices.depth.data();
    for (int i = 0, count = mesh.vertex_count; i < count; i += lanes) {
        const Vectors position = positions.at(i);
        const Ints nearness = reciprocal_of_one_plus(rescale(dot(position, all(projection.w_change))));
        const Ints x = evaluate(projection.x, position, nearness);
        const Ints y = evaluate(projection.y, position, nearness);
        store(hn::OrAnd(hn::ShiftLeft<16>(y), x, all(0xFFFF)), xy + i);
        store(evaluate(projection.depth, position, nearness), depths + i);
    }
}

void select_facing(const PackedMesh& mesh, const LocalEye& eye, TriangleList& facing) {
    const Ints rounding_margin = all(-8 * lane_one);
    const Vectors point = all(eye.point);
    const Ints weight = all(eye.weight);
    const ColumnReader normals(mesh.plane_normals);
    const std::int16_t* const distances = mesh.plane_distances.data();
    const int count = mesh.triangle_count;
    std::int32_t* kept = facing.ids.data();
    Ints ids = counting_from(0);
    for (int i = 0; i < count; i += lanes, ids += all(lanes)) {
        const Ints height = dot(normals.at(i), point) - load(distances + i) * weight;
        const Chosen front(hn::And(height > rounding_margin, ids < all(count)));
        front.store(ids, kept);
        kept += front.count();
    }
    facing.count = static_cast<int>(kept - facing.ids.data());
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

// Leaves in the list the triangles whose box holds a pixel centre of the frame.
void keep_boxes_with_pixels(TriangleList& list, const Grid& grid) {
    const int count = list.count;
    const int bits = grid.bits;
    const Boxes frame = frame_box(grid);
    std::int32_t* const ids = list.ids.data();
    const auto [as, bs, cs] = list.corner_arrays();
    int kept = 0;
    for (int i = 0; i < count; i += lanes) {
        const Ints a = load(as + i);
        const Ints b = load(bs + i);
        const Ints c = load(cs + i);
        const Boxes box = boxes_around(a, b, c, bits);
        const Mask has_pixel = in_both(hn::Max(box.first, frame.first) < hn::Min(box.end, frame.end));
        const Chosen chosen(hn::And(has_pixel, counting_from(0) < all(count - i)));
        chosen.store(load(ids + i), ids + kept);
        chosen.store(a, as + kept);
        chosen.store(b, bs + kept);
        chosen.store(c, cs + kept);
        kept += chosen.count();
    }
    list.count = kept;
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

void select_covering(TriangleList& list, const Grid& grid, CoveringTriangles& covering) {
    keep_boxes_with_pixels(list, grid);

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

void select_facing(const PackedMesh& mesh, const LocalEye& eye, TriangleList& facing) {
    HWY_DYNAMIC_DISPATCH(select_facing)(mesh, eye, facing);
}

void select_covering(TriangleList& facing, const Grid& grid, CoveringTriangles& covering) {
    HWY_DYNAMIC_DISPATCH(select_covering)(facing, grid, covering);
}

}  // namespace farplane::render
#endif
