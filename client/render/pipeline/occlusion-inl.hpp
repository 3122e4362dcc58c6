// Occlusion culling within a band. Highway compiles a kernel's file once for each SIMD target, so the guard toggles.
#if defined(FARPLANE_OCCLUSION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARPLANE_OCCLUSION_INL
#undef FARPLANE_OCCLUSION_INL
#else
#define FARPLANE_OCCLUSION_INL
#endif

#include "client/render/pipeline/outline-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {

// A coarse z-buffer, made before anything is drawn. A tile is eight rows of a slice. For each, it holds a depth that
// all of the tile's pixels will reach, because one opaque facet covers it. Whatever is farther there need not be
// drawn, and the picture is the same.
class OcclusionMap {
public:
    static constexpr int tile_bits = 3;
    static constexpr int tile_height = 1 << tile_bits;

    HWY_INLINE OcclusionMap(const Band& band, LaneArray<std::int32_t>& memory)
        : band_(band), top_(band.top - band.grid.origin.y), stride_(band.stride / lanes + lanes) {
        memory.assign(static_cast<std::size_t>(stride_ * (tile_row(band.bottom - band.grid.origin.y - 1) + 1)),
                      sign_bit);
        depths_ = memory.data();
    }

    HWY_INLINE void add_occluder(Setup facet) {
        for (int x = SliceGroup::first_column(facet, band_); x < facet[&Setups::right]; x += SliceGroup::width) {
            const SliceGroup group(facet, x, band_);
            const Spans covered = group.wholly_covered();
            const Ints last_start = covered.bottom - splat(tile_height);
            const TileDepths depths(facet, group, first_row(facet));
            Ints farthest = depths.nearest - depths.range;
            for_each_tile_row(facet, x, [&](Ints row, std::int32_t* tiles) HWY_ATTR {
                const Mask has_gap = hn::Or(row<covered.top, row> last_start);
                const Ints known = load(tiles);
                store(select(has_gap, known, hn::Max(known, farthest)), tiles);
                farthest += depths.per_tile_row;
            });
        }
    }

    // Takes from both ends of each slice's rows the tiles where the facet is hidden.
    [[nodiscard]] HWY_INLINE Spans trim(Setup facet, int x, const SliceGroup& group, const Spans& rows) const {
        const TileDepths depths(facet, group, first_row(facet));
        const Ints least_unwrapped = depths.range ^ splat(sign_bit);
        Ints nearest = depths.nearest;
        Ints top = rows.top;
        Ints bottom = rows.top;
        for_each_tile_row(facet, x, [&](Ints row, const std::int32_t* tiles) HWY_ATTR {
            const Ints next_row = row + splat(tile_height);
            const Mask hidden = hn::And(nearest<load(tiles), nearest> least_unwrapped);
            top = select(hn::AndNot(top < row, hidden), hn::Max(top, next_row), top);
            bottom = select(hn::AndNot(hidden, row < rows.bottom), next_row, bottom);
            nearest += depths.per_tile_row;
        });
        return {top, hn::Min(bottom, rows.bottom)};
    }

private:
    // Depths are kept with this bit flipped, so that they compare as signed numbers.
    static constexpr std::int32_t sign_bit = std::numeric_limits<std::int32_t>::min();

    // Bounds on the words of a facet's plane in a row of tiles: from `nearest` down by `range`, unless that wraps.
    struct TileDepths {
        HWY_INLINE TileDepths(Setup facet, const SliceGroup& group, int row) {
            const Gradients& depth = facet.all.depth;
            const Ints per_column = facet.splat(depth.per_column);
            const Ints per_row = facet.splat(depth.per_row);
            const Ints rounding = splat(2 * (colour_mask + 1));
            const Ints across = per_column * splat(lanes - 1);
            const Ints down = per_row * splat(tile_height - 1);
            const Ints at_start = facet.splat(depth.origin) + per_column * group.starts() + per_row * splat(row);
            nearest = (at_start + hn::Max(across, splat(0)) + hn::Max(down, splat(0)) + rounding) ^ splat(sign_bit);

            constexpr int steepest_bits = 26;
            const Mask in_range = shift_in_zeros<steepest_bits>(hn::Abs(per_column) | hn::Abs(per_row)) == splat(0);
            range = select(in_range, hn::Abs(across) + hn::Abs(down) + rounding + rounding, splat(-1));
            nearest = select(in_range, nearest, splat(~sign_bit));
            per_tile_row = hn::IfThenElseZero(in_range, hn::ShiftLeft<tile_bits>(per_row));
        }

        Ints nearest;
        Ints range;
        Ints per_tile_row;
    };

    [[nodiscard]] HWY_INLINE int tile_row(int row) const { return (row - top_) >> tile_bits; }
    [[nodiscard]] HWY_INLINE int first_row(Setup facet) const {
        return top_ + (tile_row(facet[&Setups::top]) << tile_bits);
    }

    // Gives the first row of each row of tiles in a facet's box, and the tiles of the group that starts at `x`.
    HWY_INLINE void for_each_tile_row(Setup facet, int x, const auto& visit) const {
        const int first = first_row(facet);
        const int bottom = facet[&Setups::bottom];
        const int stride = stride_;
        std::int32_t* tiles = depths_ + tile_row(first) * stride + (x + band_.grid.origin.x) / lanes;
        Ints rows = splat(first);
        for (int row = first; row < bottom; row += tile_height, tiles += stride, rows += splat(tile_height)) {
            visit(rows, tiles);
        }
    }

    const Band& band_;
    int top_;
    int stride_;
    std::int32_t* depths_;
};

// Those large enough to be likely to cover some tiles.
HWY_INLINE Mask are_occluders(const Setups& setups) {
    constexpr int least_width = 32;
    constexpr int least_height = 16;
    return hn::And(setups.right.get() - setups.left.get() > splat(least_width),
                   setups.bottom.get() - setups.top.get() > splat(least_height));
}

// An occlusion map pays only where large facets lie several deep. Boxes overstate what they hold.
HWY_INLINE bool has_much_overdraw(const SetupList& setups, const Band& band) {
    constexpr int boxes_deep = 3;
    Ints areas = splat(0);
    const int enough = boxes_deep * band.grid.size.width * (band.bottom - band.top);
    for (const Setups& all : setups.vectors()) {
        const Ints area = (all.right.get() - all.left.get()) * (all.bottom.get() - all.top.get());
        areas = hn::Min(areas + hn::IfThenElseZero(are_occluders(all), area), splat(enough));
    }
    return hn::GetLane(hn::SumOfLanes(ints, areas)) >= enough;
}

HWY_NOINLINE inline void add_occluders(const SetupList& setups, OcclusionMap& occlusion) {
    for (const Setups& all : setups.vectors()) {
        for (unsigned chosen = bits_of(are_occluders(all)); chosen != 0; chosen &= chosen - 1) {
            const Setup facet{all, static_cast<std::size_t>(std::countr_zero(chosen))};
            if (facet[&Setups::graded] == 0 || facet[&Setups::translucency] == 0) occlusion.add_occluder(facet);
        }
    }
}

}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
