// The setup, which readies a vector of facets at once for filling. Highway compiles a kernel's file once for each SIMD
// target, so the guard toggles.
#if defined(FARPLANE_SETUP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_SETUP_INL
#undef FARPLANE_SETUP_INL
#else
#define FARPLANE_SETUP_INL
#endif

#include <new>

#include "client/render/pipeline/division-inl.hpp"
#include "client/render/pipeline/raster.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {

// An interpolated palette index has this many fractional bits, and an edge's height in subpixels this many.
inline constexpr int colour_bits = 20;
inline constexpr int edge_bits = 16;

// One field of a vector of facets.
struct Field {
    HWY_INLINE void set(Ints v) { hn::Store(v, ints, values.data()); }
    [[nodiscard]] HWY_INLINE std::int32_t operator[](std::size_t lane) const { return values[lane]; }
    [[nodiscard]] HWY_INLINE Ints get() const { return hn::Load(ints, values.data()); }

    alignas(sizeof(Ints)) std::array<std::int32_t, lanes> values;
};

// These two are linear in a pixel's column and row, counted from the grid's origin. They may wrap outside the facet,
// and come right again inside it.

// A depth or a colour.
struct Gradients {
    Field origin;
    Field per_column;
    Field per_row;
};

// Where an edge crosses a column. With its fraction dropped, it is the first row that counts as below the edge.
struct Edges {
    Field origin;
    Field per_column;
};

// The upper or the lower part of an outline, from the leftmost corner to the rightmost: two edges that meet at a bend.
struct Sides {
    Edges before_bend;
    Edges after_bend;
    Field bend_column;  // The first of the second edge.
    Field bend_row;
};

// All that filling needs, for a facet in each lane.
struct Setups {
    Field left;  // Its box within the band, from the grid's origin. `right` and `bottom` are one past the last.
    Field right;
    Field top;
    Field bottom;
    Sides one_side;
    Sides other_side;  // For a triangle, its bend is at its end.
    Gradients depth;
    Gradients colour;
    Field translucency;  // Unset for a plain facet.
    Field graded;        // Zero for a plain facet: opaque, and of one whole shade.
};

struct Corners {
    Ints x;
    Ints y;
};

// The first pixel whose centre is at or after each coordinate.
HWY_INLINE Ints pixels_from(Ints subpixels, int bits) {
    return hn::ShiftRightSame(subpixels + splat((1 << bits) - 1), bits);
}

// The result depends on the two ends alone, so of two facets that share the edge exactly one draws each pixel.
HWY_INLINE void set_up_edge(const Corners& from, const Corners& to, const Reciprocals& over_width, int bits,
                            Edges& edge) {
    constexpr int headroom_bits = 15;  // A difference of coordinates has 16 bits and a sign.
    const Ints drop = to.y - from.y;
    const Ints slope = over_width.of(hn::ShiftLeft<headroom_bits>(drop));
    const Ints exponent = over_width.leading_zeros + splat(edge_bits - headroom_bits - Reciprocals::quotient_bits);
    const Ints per_subpixel = times_power_of_two(slope, exponent);
    const Ints per_column = times_power_of_two(slope, exponent + splat(bits));

    // The top-left rule gives a pixel centre that is right on an edge to the facet on its right, or if the edge is
    // level, to the one below. An edge short enough to belong to a tiny triangle passes any other centre by over 200 of
    // these units, and is worked out to within 90, so with this nudge it agrees exactly with the tiny triangle's mask.
    // The nudge must not carry a nearly level edge past its lower end.
    constexpr int nudge = 96;
    const Ints shallowness = times_power_of_two(slope, hn::Min(exponent, splat(0)));
    const Ints round_up = splat((1 << (edge_bits + bits)) - 1);
    const Ints bias = round_up + select(drop > splat(0), hn::Min(splat(nudge), shallowness), splat(-nudge));

    const Ints first_column = pixels_from(from.x, bits);
    const Ints to_first_column = hn::ShiftLeftSame(first_column, bits) - from.x;
    const Ints at_first_column = hn::ShiftLeft<edge_bits>(from.y) + per_subpixel * to_first_column + bias;
    edge.origin.set(at_first_column - per_column * first_column);
    edge.per_column.set(per_column);
}

// Sets the gradients of any value that is known at the corners, by how the barycentric weights of the second and third
// corners change from one pixel to the next.
class Barycentrics {
public:
    // The area is doubled.
    HWY_INLINE Barycentrics(const Corners& a, const Corners& to_b, const Corners& to_c, const Reciprocals& over_area,
                            int bits)
        : anchor_{hn::ShiftRightSame(a.x, bits), hn::ShiftRightSame(a.y, bits)} {
        constexpr int headroom_bits = 14;  // For the sum of two differences of coordinates.
        const auto weight = [&](Ints length) HWY_ATTR { return over_area.of(hn::ShiftLeft<headroom_bits>(length)); };
        rightward_ = {weight(to_c.y), weight(splat(0) - to_b.y)};
        downward_ = {weight(splat(0) - to_c.x), weight(to_b.x)};
        shift_ = splat(Reciprocals::quotient_bits + headroom_bits - bits - 1) - over_area.leading_zeros;

        const Ints within_pixel = splat((1 << bits) - 1);
        const Corners offset{a.x & within_pixel, a.y & within_pixel};
        const auto weight_at_offset = [&](Ints area) HWY_ATTR {
            return over_area.of(hn::ShiftLeftSame(area, headroom_bits - bits));
        };
        anchor_to_a_ = {weight_at_offset(offset.x * to_c.y - offset.y * to_c.x),
                        weight_at_offset(offset.y * to_b.x - offset.x * to_b.y)};
    }

    // The values are halved, so that their differences fit. The gradients are not.
    HWY_INLINE void interpolate(Ints at_a, Ints rise_to_b, Ints rise_to_c, Gradients& gradients) const {
        const auto change = [&](const Weights& step) HWY_ATTR {
            return Products(rise_to_b, step.b).plus(Products(rise_to_c, step.c)).shifted_down(shift_).low();
        };
        const Ints per_column = change(rightward_);
        const Ints per_row = change(downward_);
        const Ints at_anchor = at_a + at_a - change(anchor_to_a_);
        gradients.origin.set(at_anchor - per_column * anchor_.x - per_row * anchor_.y);
        gradients.per_column.set(per_column);
        gradients.per_row.set(per_row);
    }

private:
    struct Weights {
        Ints b;
        Ints c;
    };

    Corners anchor_;  // The pixel at the first corner.
    Weights rightward_;
    Weights downward_;
    Weights anchor_to_a_;
    Ints shift_;
};

HWY_INLINE Corners unpacked(Ints points) { return {low_half(points), high_half(points)}; }

// A triangle's rightmost corner comes twice.
HWY_INLINE std::array<Corners, 4> from_left_to_right(const std::array<Ints, 4>& points) {
    const auto corners = [](Ints swapped) HWY_ATTR { return Corners{high_half(swapped), low_half(swapped)}; };
    const Ints a = swap_halves(points[0]);
    const Ints b = swap_halves(points[1]);
    const Ints c = swap_halves(points[2]);
    const Ints least = hn::Min(hn::Min(a, b), c);
    const Ints middle = hn::Max(hn::Min(a, b), hn::Min(hn::Max(a, b), c));
    const Ints most = hn::Max(hn::Max(a, b), c);
    const Ints d = select(points[3] == points[0], most, swap_halves(points[3]));
    return {corners(hn::Min(least, d)), corners(middle), corners(hn::Min(hn::Max(least, d), most)),
            corners(hn::Max(most, d))};
}

// A facet that is not `visible` gets no columns.
HWY_INLINE void set_up_box(const std::array<Corners, 4>& sorted, Mask visible, const Band& band, Setups& setups) {
    const auto& [left, one_bend, other_bend, right] = sorted;
    const int bits = band.grid.bits;
    const Point origin = band.grid.origin;
    const Ints top = pixels_from(hn::Min(hn::Min(left.y, right.y), hn::Min(one_bend.y, other_bend.y)), bits);
    const Ints bottom = pixels_from(hn::Max(hn::Max(left.y, right.y), hn::Max(one_bend.y, other_bend.y)), bits);
    const Ints first_column = hn::Max(pixels_from(left.x, bits), splat(-origin.x));
    const Ints end_column = hn::Min(pixels_from(right.x, bits), splat(band.grid.size.width - origin.x));
    setups.left.set(first_column);
    setups.right.set(select(visible, end_column, first_column));
    setups.top.set(hn::Max(top, splat(band.top - origin.y)));
    setups.bottom.set(hn::Min(bottom, splat(band.bottom - origin.y)));
}

HWY_INLINE void set_up_colours(const Facet* const* facets, Ints surface, Mask reversed, const Barycentrics& weights,
                               Setups& setups) {
    constexpr int to_halved = colour_bits - level_bits - 1;
    const Ints colour = hn::ShiftLeft<to_halved>(surface & splat(0xFFFF));
    const Ints graded = hn::AndNot(splat(colour_mask << level_bits), surface);
    setups.graded.set(graded);
    if (hn::AllTrue(ints, graded == splat(0))) {
        setups.colour.origin.set(colour + colour);
        setups.colour.per_column.set(splat(0));
        setups.colour.per_row.set(splat(0));
        return;
    }
    setups.translucency.set(high_half(hn::AndNot(splat(Facet::sloped), surface)));
    Field rises;
    for (std::size_t lane = 0; lane < lanes; ++lane) rises.values[lane] = facets[lane]->colour_rises;
    const Ints colour_rises = rises.get();
    Ints rise_to_b = hn::ShiftLeft<to_halved>(low_half(colour_rises));
    Ints rise_to_c = hn::ShiftLeft<to_halved>(high_half(colour_rises));
    swap_where(reversed, rise_to_b, rise_to_c);
    weights.interpolate(colour, rise_to_b, rise_to_c, setups.colour);
}

[[gnu::flatten]] HWY_NOINLINE inline void set_up(const Facet* const* facets, const Band& band, Setups& setups) {
    auto [point_a, point_b, point_c, point_d] = load_transposed([&](int lane) { return facets[lane]->points.data(); });
    auto [depth_a, depth_b, depth_c, surface] = load_transposed([&](int lane) { return facets[lane]->depths.data(); });
    const Mask reversed = surface < splat(0);
    swap_where(reversed, point_b, point_c);
    swap_where(reversed, depth_b, depth_c);
    surface = hn::AndNot(splat(Facet::reversed), surface);

    const Corners a = unpacked(point_a);
    const Corners to_b{low_half(point_b) - a.x, high_half(point_b) - a.y};
    const Corners to_c{low_half(point_c) - a.x, high_half(point_c) - a.y};
    const Products area = Products(to_b.x, to_c.y).minus(Products(to_b.y, to_c.x));
    const Mask clockwise = hn::AndNot(area.low() == splat(0), area.high() == splat(0));
    const auto sorted = from_left_to_right({point_a, point_b, point_c, point_d});
    set_up_box(sorted, clockwise, band, setups);

    const auto& [left, one_bend, other_bend, right] = sorted;
    const auto width = [](const Corners& from, const Corners& to) HWY_ATTR { return hn::Max(to.x - from.x, splat(1)); };
    const auto over = reciprocals_of(std::array{width(left, one_bend), width(one_bend, right), width(left, other_bend),
                                                width(other_bend, right), select(clockwise, area.low(), splat(1))});
    const int bits = band.grid.bits;
    const auto set_up_side = [&](const Corners& bend, std::size_t first_edge, Sides& side) HWY_ATTR {
        set_up_edge(sorted.front(), bend, over[first_edge], bits, side.before_bend);
        set_up_edge(bend, sorted.back(), over[first_edge + 1], bits, side.after_bend);
        side.bend_column.set(pixels_from(bend.x, bits));
        side.bend_row.set(pixels_from(bend.y, bits));
    };
    set_up_side(one_bend, 0, setups.one_side);
    set_up_side(other_bend, 2, setups.other_side);

    const Barycentrics weights(a, to_b, to_c, over.back(), bits);
    weights.interpolate(depth_a, depth_b - depth_a, depth_c - depth_a, setups.depth);

    set_up_colours(facets, surface, reversed, weights, setups);
}

// One facet of a Setups.
struct Setup {
    [[nodiscard]] HWY_INLINE std::int32_t operator[](Field Setups::* field) const { return (all.*field)[lane]; }
    [[nodiscard]] HWY_INLINE Ints splat(const Field& field) const { return hn::Set(ints, field[lane]); }

    const Setups& all;
    std::size_t lane;
};

// Sets up the facets that the scratch lists, and holds the results in their order.
class SetupList {
public:
    HWY_INLINE SetupList(const Band& band, RasterScratch& scratch) : size_(scratch.facets.size()) {
        if (size_ == 0) return;
        static constexpr Facet nothing;
        const std::size_t count = (size_ + lanes - 1) / lanes;
        scratch.facets.resize(count * lanes, &nothing);
        if (scratch.setups.size() < count * sizeof(Setups)) scratch.setups.resize(2 * count * sizeof(Setups));
        vectors_ = {new (scratch.setups.data()) Setups[count], count};
        for (std::size_t i = 0; i < count; ++i) set_up(&scratch.facets[i * lanes], band, vectors_[i]);
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] HWY_INLINE Setup operator[](std::size_t i) const { return {vectors_[i / lanes], i % lanes}; }

    // The last may end in facets that have no columns.
    [[nodiscard]] std::span<const Setups> vectors() const { return vectors_; }

private:
    std::size_t size_;
    std::span<Setups> vectors_;
};

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
