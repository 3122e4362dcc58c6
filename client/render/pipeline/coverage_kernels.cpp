#include "client/render/pipeline/coverage.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/coverage_kernels.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/division-inl.hpp"
#include "client/render/pipeline/points-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// The pixel centres in a triangle's bounding box, from the grid's origin. `end` is one past the last.
struct Boxes {
    Points first;
    Points end;
};

HWY_INLINE Boxes boxes_around(Points a, Points b, Points c, int bits) {
    const Points round_up = splat_short((1 << bits) - 1);
    return {hn::ShiftRightSame(hn::Min(hn::Min(a, b), c) + round_up, bits),
            hn::ShiftRightSame(hn::Max(hn::Max(a, b), c) + round_up, bits)};
}

HWY_INLINE Boxes frame_box(const SubpixelGrid& grid) {
    return {splat_point(Point{} - grid.origin), splat_point(Point{grid.size.width, grid.size.height} - grid.origin)};
}

// An edge function, for one tiny triangle in each lane. Its value is not negative where a pixel's centre is inside the
// edge, or right on a top or a left one. The values are small enough for 16 bits, so a lane
// holds two: its low half is for a pixel, and its high half for the pixel two rows down.
struct TinyEdges {
    // The points are relative to the first pixel.
    HWY_INLINE TinyEdges(Points from, Points to, int bits)
        : downward(in_both_halves<0>(to - from)), leftward(in_both_halves<1>(to - from)) {
        // Read as one number, a top or a left edge is negative, or at most 0x7FFF if it runs straight to the right.
        const Ints along = hn::BitCast(ints, to - from);
        const Ints minus_one_unless_top_left = hn::VecFromMask(ints, along > splat(0x7FFF));
        const Ints exact = pairwise_dot(hn::OddEven(hn::Neg(downward), leftward), from) + minus_one_unless_top_left;
        const Ints first = hn::ShiftRightSame(exact, bits);
        const Points two_rows_down = points(hn::ShiftLeft<17>(along));
        value = in_both_halves<0>(points(first)) + two_rows_down;
    }

    Points downward;
    Points leftward;
    Points value;
};

// Bit 4 * row + column of each mask says whether that pixel is inside all three edges. Each test shifts one sign into
// the top of both halves, so after eight the low half has rows 0 and 1 in its upper byte, and the high half the
// other two rows.
HWY_INLINE Ints coverage_masks(Points a, Points b, Points c, int bits) {
    const TinyEdges ab(a, b, bits);
    const TinyEdges bc(b, c, bits);
    const TinyEdges ca(c, a, bits);
    const Points signs = splat_short(std::numeric_limits<std::int16_t>::min());
    Ints outside = splat(0);
    const auto test_row = [&](Points e0, Points e1, Points e2) HWY_ATTR {
        HWY_UNROLL(4)
        for (int column = 0; column < tiny_side; ++column) {
            outside = shift_in_zeros<1>(outside) | hn::BitCast(ints, hn::Or3(e0, e1, e2) & signs);
            e0 -= ab.leftward;
            e1 -= bc.leftward;
            e2 -= ca.leftward;
        }
    };
    test_row(ab.value, bc.value, ca.value);
    test_row(ab.value + ab.downward, bc.value + bc.downward, ca.value + ca.downward);
    return ((shift_in_zeros<8>(outside) & splat(0xFF)) | shift_in_zeros<16>(outside)) ^ splat(0xFFFF);
}

// The rectangle around many boxes.
class Bounds {
public:
    HWY_INLINE Bounds() : first_(nowhere()), negated_end_(nowhere()) {}

    HWY_INLINE void add(const Boxes& boxes, Mask chosen) {
        const Points unless_chosen = points(hn::IfThenZeroElse(chosen, hn::BitCast(ints, nowhere())));
        first_ = hn::Min(first_, hn::SaturatedAdd(boxes.first, unless_chosen));
        negated_end_ = hn::Min(negated_end_, hn::SaturatedSub(unless_chosen, boxes.end));
    }

    [[nodiscard]] HWY_INLINE Rect rect() const {
        const Point first = least<hn::DFromV<Points>>(first_);
        const Point size = Point{} - least<hn::DFromV<Points>>(negated_end_) - first;
        return {first.x, first.y, size.x, size.y};
    }

private:
    static HWY_INLINE Points nowhere() { return splat_short(largest_fraction); }

    // The least x and the least y in a vector of any width.
    template <typename Tag>
    static HWY_INLINE Point least(hn::Vec<Tag> v) {
        if constexpr (hn::MaxLanes(Tag()) == 2) {
            return unpack(hn::GetLane(hn::BitCast(hn::Repartition<std::int32_t, Tag>(), v)));
        } else {
            constexpr hn::Half<Tag> half;
            return least<hn::Half<Tag>>(hn::Min(hn::LowerHalf(half, v), hn::UpperHalf(half, v)));
        }
    }

    Points first_;
    Points negated_end_;
};

void select_covering(const TriangleList& inside, const ProjectedVertices& vertices, bool mirrored,
                     const SubpixelGrid& grid, CoveringTriangles& covering) {
    const int bits = grid.bits;
    const Boxes frame = frame_box(grid);
    const std::int32_t* const all_points = vertices.points.data();
    Bounds bounds;
    int tiny_count = 0;
    int large_count = 0;
    for (int i = 0, count = inside.count; i < count; i += lanes) {
        const Ints ids = load(inside.ids.data() + i);
        auto [a, b, c] = load_corners(all_points, inside.ids.data() + i);
        swap_where((ids & splat(1)) == splat(!mirrored), b, c);

        const Boxes box = boxes_around(points(a), points(b), points(c), bits);
        const Points first = hn::Max(box.first, frame.first) - frame.first;
        const Points end = hn::Min(box.end, frame.end) - frame.first;
        const Ints rows = hn::BitCast(ints, hn::OddEven(end - splat_short(1), in_both_halves<1>(first)));
        const Mask listed = iota_from(0) < splat(count - i);
        bounds.add({first, end}, listed);

        const Points end_of_mask = hn::Min(box.first + splat_point({tiny_side, tiny_side}), frame.end);
        const auto starts_outside_frame = hn::Gt(frame.first, box.first);
        const auto ends_past_mask = hn::Gt(box.end, end_of_mask);
        const Mask tiny = hn::And(listed, in_neither(hn::Or(starts_outside_frame, ends_past_mask)));

        const Compressor large(hn::AndNot(tiny, listed));
        large.store(ids, covering.large.ids.data() + large_count);
        large.store(rows, covering.large_rows.data() + large_count);
        large_count += large.count();
        if (hn::AllFalse(ints, tiny)) continue;

        const Points corner = hn::ShiftLeftSame(box.first, bits);
        const Ints masks = coverage_masks(points(a) - corner, points(b) - corner, points(c) - corner, bits);
        const Compressor covers(hn::And(tiny, masks > splat(0)));
        covers.store(ids, covering.tiny.ids.data() + tiny_count);
        covers.store(hn::BitCast(ints, first), covering.tiny_origins.data() + tiny_count);
        covers.store(from_halves(masks, high_half(rows)), covering.tiny_patterns.data() + tiny_count);
        tiny_count += covers.count();
    }
    covering.tiny.count = tiny_count;
    covering.large.count = large_count;
    store(splat(0), covering.large.ids.data() + large_count);
    covering.box = bounds.rect();
}

HWY_INLINE Ints third_of(Ints v) {
    constexpr std::int32_t third = (std::int64_t{1} << 32) / 3 + 1;
    return Products(v, splat(third)).high();
}

void finish_tiny(const ProjectedVertices& vertices, const std::array<const std::uint16_t*, 3>& colours,
                 CoveringTriangles& covering) {
    const std::int32_t* const depths = vertices.depths.data();
    const std::int32_t* const ids = covering.tiny.ids.data();
    std::int32_t* const words_out = covering.tiny_words.data();
    std::int32_t* const patterns = covering.tiny_patterns.data();
    std::int32_t* const rows = covering.tiny_rows.data();
    const std::int32_t* const origins = covering.tiny_origins.data();
    const auto [as, bs, cs] = colours;
    for (int i = 0, count = covering.tiny.count; i < count; i += lanes) {
        const auto [a, b, c] = load_corners(depths, ids + i);
        const Ints quarter_of_sum = hn::ShiftRight<2>(a) + hn::ShiftRight<2>(b) + hn::ShiftRight<2>(c);
        const Ints depth = hn::ShiftLeft<3>(third_of(quarter_of_sum));  // as a pixel word has it, doubled
        const Ints colour = third_of(load(as + i) + load(bs + i) + load(cs + i));
        const Ints pattern = load(patterns + i);
        store(hn::AndNot(splat(colour_mask), depth) | hn::ShiftRight<level_bits>(colour), words_out + i);
        store(from_halves(high_half(load(origins + i)), high_half(pattern)), rows + i);
        store(from_halves(pattern, colour & splat((1 << level_bits) - 1)), patterns + i);
    }
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(select_covering);
HWY_EXPORT(finish_tiny);

void select_covering(const TriangleList& inside, const ProjectedVertices& vertices, bool mirrored,
                     const SubpixelGrid& grid, CoveringTriangles& covering) {
    HWY_DYNAMIC_DISPATCH(select_covering)(inside, vertices, mirrored, grid, covering);
}

void finish_tiny(const ProjectedVertices& vertices, const std::array<const std::uint16_t*, 3>& colours,
                 CoveringTriangles& covering) {
    HWY_DYNAMIC_DISPATCH(finish_tiny)(vertices, colours, covering);
}

}  // namespace farplane::render
#endif
