// Which pixels a facet covers. Highway compiles a kernel's file once for each SIMD target, so the guard toggles.
#if defined(FARPLANE_OUTLINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_OUTLINE_INL
#undef FARPLANE_OUTLINE_INL
#else
#define FARPLANE_OUTLINE_INL
#endif

#include "client/render/pipeline/setup-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {

// A slice is a vector of columns side by side. A facet is filled slice after slice, each from the top down.

// Some rows in each lane. `bottom` is one past the last.
struct Spans {
    Ints top;
    Ints bottom;
};

// Where each column enters a facet and leaves it, in the units of an edge. It means nothing outside the facet's box.
HWY_INLINE Spans crossings_at(Setup facet, Ints columns) {
    const auto of_edge = [&](const Edges& edges)
                             HWY_ATTR { return facet.splat(edges.origin) + facet.splat(edges.per_column) * columns; };
    const auto of_side = [&](const Sides& side) HWY_ATTR {
        const Ints past_bend = columns - facet.splat(side.bend_column);
        return hn::IfNegativeThenElse(past_bend, of_edge(side.before_bend), of_edge(side.after_bend));
    };
    const Ints one = of_side(facet.all.one_side);
    const Ints other = of_side(facet.all.other_side);
    return {hn::Min(one, other), hn::Max(one, other)};
}

// The same in rows.
HWY_INLINE Spans spans_at(Setup facet, Ints columns, const Band& band) {
    const Spans crossings = crossings_at(facet, columns);
    const int bits = edge_bits + band.grid.bits;
    return {hn::ShiftRightSame(crossings.top, bits), hn::ShiftRightSame(crossings.bottom, bits)};
}

// A vector of neighbouring slices of a facet, one in each lane.
class SliceGroup {
public:
    static constexpr int width = lanes * lanes;

    // The groups of a facet start at this column, which is aligned in the band, and then every `width` columns.
    [[nodiscard]] static HWY_INLINE int first_column(Setup facet, const Band& band) {
        return ((facet[&Setups::left] + band.grid.origin.x) & -lanes) - band.grid.origin.x;
    }

    // An outline is highest and lowest at the two sides of a slice, or at the bend.
    HWY_INLINE SliceGroup(Setup facet, int x, const Band& band)
        : facet_(facet),
          starts_(iota_from(0) * splat(lanes) + splat(x)),
          first_(hn::Max(starts_, facet.splat(facet.all.left))),
          last_(hn::Min(starts_ + splat(lanes), facet.splat(facet.all.right)) - splat(1)),
          at_first_(spans_at(facet, first_, band)),
          at_last_(spans_at(facet, last_, band)) {}

    // The first column of each.
    [[nodiscard]] HWY_INLINE Ints starts() const { return starts_; }

    // The rows of the band in which the facet covers any of each slice.
    [[nodiscard]] HWY_INLINE Spans partly_covered() const {
        const auto bend_row = [&](const Sides& side) HWY_ATTR {
            return select(holds_bend(side), facet_.splat(side.bend_row), at_first_.top);
        };
        const Ints one_bend = bend_row(facet_.all.one_side);
        const Ints other_bend = bend_row(facet_.all.other_side);
        const Ints top = hn::Min(hn::Min(at_first_.top, at_last_.top), hn::Min(one_bend, other_bend));
        const Ints bottom = hn::Max(hn::Max(at_first_.bottom, at_last_.bottom), hn::Max(one_bend, other_bend));
        return in_band({top, bottom}, hn::Not(first_ > last_));
    }

    // Those in which it covers all.
    [[nodiscard]] HWY_INLINE Spans wholly_covered() const {
        const Mask bends = hn::Or(holds_bend(facet_.all.one_side), holds_bend(facet_.all.other_side));
        const Ints rounding = hn::IfThenElseZero(bends, splat(1));
        const Ints top = hn::Max(at_first_.top, at_last_.top) + rounding;
        const Ints bottom = hn::Min(at_first_.bottom, at_last_.bottom) - rounding;
        return in_band({top, bottom}, last_ - first_ == splat(lanes - 1));
    }

private:
    [[nodiscard]] HWY_INLINE Mask holds_bend(const Sides& side) const {
        const Ints bend = facet_.splat(side.bend_column);
        return hn::AndNot(last_ < bend, first_ < bend);
    }

    // Empty where not `wanted`.
    [[nodiscard]] HWY_INLINE Spans in_band(const Spans& spans, Mask wanted) const {
        const Ints top = hn::Max(spans.top, facet_.splat(facet_.all.top));
        return {top, select(wanted, hn::Min(spans.bottom, facet_.splat(facet_.all.bottom)), top)};
    }

    Setup facet_;
    Ints starts_;
    Ints first_;
    Ints last_;
    Spans at_first_;
    Spans at_last_;
};

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
