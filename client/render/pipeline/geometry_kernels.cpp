#include "client/render/pipeline/geometry_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/geometry_kernels.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// Loads a vector of each component. It holds the pointers itself, as the compiler must assume that any vector store
// changes a std::vector.
class PackedVectorReader {
public:
    explicit PackedVectorReader(const PackedVectors& columns)
        : x_(columns.x.data()), y_(columns.y.data()), z_(columns.z.data()) {}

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
    const Ints reciprocal = splat(1 << 16) - t + even_terms - hn::ShiftRight<16>(t * even_terms);
    return hn::ShiftRight<2>(reciprocal + splat(2));  // rounded to 2.14
}

HWY_INLINE Ints evaluate(const Interpolant& value, const Vectors& position, Ints inverse_w) {
    const Ints change = rescale(dot(position, splat(value.gradient))) * inverse_w;
    return hn::ShiftRightSame(change + splat(value.fraction), value.shift) + splat(value.centre);
}

void project_compact(const PackedMesh& mesh, const CompactProjection& shared, ProjectedVertices& vertices) {
    const CompactProjection projection = shared;  // A copy, which the stores cannot alias.
    const PackedVectorReader positions(mesh.positions);
    std::int32_t* const xy = vertices.xy.data();
    std::int32_t* const depths = vertices.depth.data();
    for (int i = 0, count = mesh.vertex_count; i < count; i += lanes) {
        const Vectors position = positions.at(i);
        const Ints inverse_w = reciprocal_of_one_plus(rescale(dot(position, splat(projection.w_change))));
        const Ints x = evaluate(projection.x, position, inverse_w);
        const Ints y = evaluate(projection.y, position, inverse_w);
        store(hn::OrAnd(hn::ShiftLeft<16>(y), x, splat(0xFFFF)), xy + i);
        store(evaluate(projection.depth, position, inverse_w), depths + i);
    }
}

void select_facing(const PackedMesh& mesh, const LocalEye& eye, TriangleList& facing) {
    const Ints rounding_margin = splat(-8 * lane_one);
    const Vectors point = splat(eye.point);
    const Ints weight = splat(eye.weight);
    const PackedVectorReader normals(mesh.plane_normals);
    const std::int16_t* const distances = mesh.plane_distances.data();
    const int count = mesh.triangle_count;
    std::int32_t* kept = facing.ids.data();
    Ints ids = iota_from(0);
    for (int i = 0; i < count; i += lanes, ids += splat(lanes)) {
        const Ints height = dot(normals.at(i), point) - load(distances + i) * weight;
        const Mask faces_eye = hn::Gt(height, rounding_margin);
        const Mask listed = hn::Lt(ids, splat(count));
        const Compressor front(hn::And(faces_eye, listed));
        front.store(ids, kept);
        kept += front.count();
    }
    facing.count = static_cast<int>(kept - facing.ids.data());
}

// Packed points, with x and y worked on side by side.
constexpr hn::Repartition<std::int16_t, decltype(ints)> halves;
using Points = hn::Vec<decltype(halves)>;

HWY_INLINE Points points(Ints packed) { return hn::BitCast(halves, packed); }
HWY_INLINE Points splat_point(Point p) { return points(splat(pack(p))); }

// From a test of each half to one of each point: true where it holds for both x and y, or for neither.
HWY_INLINE Mask in_both(hn::Mask<decltype(halves)> holds) {
    return hn::BitCast(ints, hn::VecFromMask(halves, holds)) == splat(-1);
}
HWY_INLINE Mask in_neither(hn::Mask<decltype(halves)> holds) {
    return hn::BitCast(ints, hn::VecFromMask(halves, holds)) == splat(0);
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

HWY_INLINE Boxes frame_box(const SubpixelGrid& grid) {
    return {splat_point(Point{} - grid.origin), splat_point(Point{grid.size.width, grid.size.height} - grid.origin)};
}

// Leaves in the list the triangles whose box holds a pixel centre of the frame.
void keep_boxes_with_pixels(TriangleList& list, const SubpixelGrid& grid) {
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
        const Compressor chosen(hn::And(has_pixel, iota_from(0) < splat(count - i)));
        chosen.store(load(ids + i), ids + kept);
        chosen.store(a, as + kept);
        chosen.store(b, bs + kept);
        chosen.store(c, cs + kept);
        kept += chosen.count();
    }
    list.count = kept;
}

// The Edge of triangle.hpp, for one tiny triangle in each lane. The values are small enough for 16 bits, so a lane
// holds two: its low half is for a pixel, and its high half for the pixel two rows down. Each has `inside_bit` added,
// which leaves that bit set where the value is not negative.
constexpr std::int32_t inside_bit = 0x8000;

struct TinyEdges {
    // The points are relative to the first pixel.
    HWY_INLINE TinyEdges(Points from_point, Points to_point, int bits) {
        const Ints from = hn::BitCast(ints, from_point);
        const Ints along = hn::BitCast(ints, to_point - from_point);
        const Ints dx = low_half(along);
        const Ints dy = high_half(along);
        const Ints top_left = shift_in_zeros<31>(hn::ShiftLeft<16>(dy) - dx);  // 1 or 0
        const Ints exact = dy * low_half(from) - dx * high_half(from);
        const Ints first = hn::ShiftRightSame(exact + top_left - splat(1), bits) + splat(inside_bit);
        value = first + hn::ShiftLeft<16>(first + dx + dx);
        leftward = dy + hn::ShiftLeft<16>(dy);
        downward = dx + hn::ShiftLeft<16>(dx);
    }

    Ints value;
    Ints leftward;
    Ints downward;
};

// Bit 4 * row + column of each mask says whether that pixel is inside all three edges. Each test shifts one bit into
// the top of both halves, so after eight the low half has rows 0 and 1 in its upper byte, and the high half the
// other two rows.
HWY_INLINE Ints coverage_masks(Points a, Points b, Points c, int bits) {
    const TinyEdges ab(a, b, bits);
    const TinyEdges bc(b, c, bits);
    const TinyEdges ca(c, a, bits);
    const Ints top_bits = splat(pack({inside_bit, -inside_bit}));
    Ints masks = splat(0);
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
    return (shift_in_zeros<8>(masks) & splat(0xFF)) | shift_in_zeros<16>(masks);
}

void select_covering(TriangleList& list, const SubpixelGrid& grid, CoveringTriangles& covering) {
    keep_boxes_with_pixels(list, grid);

    const int bits = grid.bits;
    const Boxes frame = frame_box(grid);
    int tiny_count = 0;
    int large_count = 0;
    for (int i = 0, count = list.count; i < count; i += lanes) {
        const Ints ids = load(list.ids.data() + i);
        const Ints a = load(list.corners[0].data() + i);
        const Ints b = load(list.corners[1].data() + i);
        const Ints c = load(list.corners[2].data() + i);
        const Boxes box = boxes_around(a, b, c, bits);
        const Mask listed = iota_from(i) < splat(count);
        const Points end_of_mask = hn::Min(box.first + splat_point({tiny_side, tiny_side}), frame.end);
        const auto starts_outside_frame = hn::Gt(frame.first, box.first);
        const auto ends_past_mask = hn::Gt(box.end, end_of_mask);
        const Mask tiny = in_neither(hn::Or(starts_outside_frame, ends_past_mask));

        const Compressor large(hn::AndNot(tiny, listed));
        large.store(ids, covering.large_ids.data() + large_count);
        large_count += large.count();

        const Points corner = hn::ShiftLeftSame(box.first, bits);
        const Ints masks = coverage_masks(points(a) - corner, points(b) - corner, points(c) - corner, bits);
        const Compressor covers(hn::And(hn::And(tiny, listed), masks > splat(0)));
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

void select_covering(TriangleList& facing, const SubpixelGrid& grid, CoveringTriangles& covering) {
    HWY_DYNAMIC_DISPATCH(select_covering)(facing, grid, covering);
}

}  // namespace farplane::render
#endif
