#include <utility>

#include "client/render/pipeline/raster.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/raster_kernels.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/fill-inl.hpp"
#include "client/render/pipeline/occlusion-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

// The two ways to write pixel words, for vectors of any width. A word of zero leaves its pixel alone.
struct KeepNearest {
    template <typename Vector>
    HWY_INLINE void operator()(PixelWord* to, Vector v) const {
        const hn::RebindToUnsigned<hn::DFromV<Vector>> tag;
        hn::StoreU(hn::Max(hn::BitCast(tag, v), hn::LoadU(tag, to)), tag, to);
    }
};

struct KeepLast {
    template <typename Vector>
    HWY_INLINE void operator()(PixelWord* to, Vector v) const {
        const hn::RebindToUnsigned<hn::DFromV<Vector>> tag;
        const auto word = hn::BitCast(tag, v);
        hn::StoreU(hn::OrAnd(word, hn::VecFromMask(tag, word == hn::Zero(tag)), hn::LoadU(tag, to)), tag, to);
    }
};

// All ones in each lane whose bit is set in the index.
alignas(64) constexpr auto lane_masks = [] {
    std::array<std::array<std::int32_t, tiny_side>, 1 << tiny_side> table{};
    for (int bits = 0; auto& row : table) {
        for (int lane = 0; auto& entry : row) entry = -((bits >> lane++) & 1);
        ++bits;
    }
    return table;
}();

template <Shading shading>
HWY_INLINE void draw_tiny(const TinyTriangle triangle, const Band& band, const auto& write) {
    constexpr hn::FixedTag<std::int32_t, tiny_side> four;
    const auto word = hn::Set(four, static_cast<std::int32_t>(triangle.word));
    const auto fraction = hn::Set(four, unpack(triangle.pattern).y << (colour_bits - level_bits));
    const Point origin = unpack(triangle.origin);
    PixelWord* to = band.row(origin.y) + origin.x;
    HWY_UNROLL(4)
    for (int i = 0; i < tiny_side; ++i, to += band.stride) {
        auto shaded = word;
        if (shading == Shading::gouraud) {
            const auto rounding = hn::LoadU(four, Rounding(band.dither).from(origin.x, origin.y + i));
            shaded += hn::ShiftRight<colour_bits>(fraction + rounding);
        }
        const auto row_bits = static_cast<std::size_t>((triangle.pattern >> (tiny_side * i)) & 0b1111);
        write(to, shaded & hn::Load(four, lane_masks[row_bits].data()));
    }
}

template <typename Write>
[[gnu::flatten]] HWY_NOINLINE void draw_graded_slice(const Slice slice, const Band& band) {
    if (slice.facet[&Setups::translucency] != 0) return fill_slice<GradedShader<true>>(slice, band, Write());
    fill_slice<GradedShader<false>>(slice, band, Write());
}

// Draws a slice with the shader that its facet needs.
template <typename Write>
struct SliceDrawer {
    HWY_INLINE void operator()(const Slice& slice) const {
        if (slice.facet[&Setups::graded] == 0) return fill_slice<PlainShader>(slice, band, Write());
        draw_graded_slice<Write>({{slice.facet.all, slice.facet.lane}, slice.first, slice.rows, slice.is_solid},
                                 shared);
    }

    const Band& shared;
    Band band = shared;  // A copy, which the stores cannot alias.
};

// Neighbours in the list overlap, and a load that partly overlaps a recent store has to wait for it. So this takes
// turns among several parts of a block of the list, while it fetches the next block.
template <Shading shading>
HWY_NOINLINE void draw_all_tiny(std::span<const TinyTriangle> tiny, const Band& shared) {
    const Band band = shared;  // A copy, which the stores cannot alias.
    constexpr std::size_t parts = 8;
    constexpr std::size_t part_length = 32;
    while (tiny.size() >= parts) {
        const std::size_t length = std::min(part_length, tiny.size() / parts);
        const TinyTriangle* const block = tiny.data();
        tiny = tiny.subspan(parts * length);
        const TinyTriangle* ahead = tiny.data();
        for (std::size_t i = 0; i < length; ++i) {
            for (std::size_t part = 0; part < parts; ++part) {
                __builtin_prefetch(ahead++);
                draw_tiny<shading>(block[part * length + i], band, KeepNearest());
            }
        }
    }
    for (const TinyTriangle& triangle : tiny) draw_tiny<shading>(triangle, band, KeepNearest());
}

HWY_NOINLINE void list_slices(const Setups& all, const Band& band, const auto& occlusion, SliceList& slices) {
    const Mask wide = all.right.get() - all.left.get() > splat(widest_untrimmed);
    slices.add_boxes(all, hn::Not(wide));
    for (unsigned rest = bits_of(wide); rest != 0; rest &= rest - 1) {
        slices.add_trimmed({all, static_cast<std::size_t>(std::countr_zero(rest))}, band, occlusion);
    }
}

[[gnu::flatten]] HWY_NOINLINE void draw_slices(const Setups& all, const Band& band, SliceList& slices) {
    slices.drain(all, SliceDrawer<KeepNearest>{band});
}

HWY_INLINE void draw_all_large(const SetupList& setups, const Band& band, const auto& occlusion) {
    SliceList slices;
    for (const Setups& all : setups.vectors()) {
        list_slices(all, band, occlusion, slices);
        draw_slices(all, band, slices);
    }
}

void draw_nearest(std::span<const Batch> batches, int index, Shading shading, const Band& band,
                  RasterScratch& scratch) {
    scratch.facets.clear();
    for (const Batch& batch : batches) {
        if (shading == Shading::flat) {
            draw_all_tiny<Shading::flat>(batch.tiny[index], band);
        } else {
            draw_all_tiny<Shading::gouraud>(batch.tiny[index], band);
        }
        const std::span large = batch.large[index];
        scratch.facets.resize(scratch.facets.size() + large.size());
        std::ranges::transform(large, scratch.facets.end() - std::ssize(large),
                               [](const Facet& facet) { return &facet; });
    }
    const SetupList setups(band, scratch);
    if (!has_much_overdraw(setups, band)) return draw_all_large(setups, band, NothingHidden());
    OcclusionMap occlusion(band, scratch.occlusion);
    add_occluders(setups, occlusion);
    draw_all_large(setups, band, occlusion);
}

void draw_in_order(std::span<const SortedTriangle> triangles, const Band& band, RasterScratch& scratch) {
    scratch.facets.clear();
    for (const SortedTriangle& triangle : triangles) {
        if (!triangle.is_tiny) scratch.facets.push_back(triangle.large);
    }
    const SetupList setups(band, scratch);
    SliceList slices;
    std::size_t next = 0;
    for (const SortedTriangle& triangle : triangles) {
        if (triangle.is_tiny) {
            draw_tiny<Shading::gouraud>(*triangle.tiny, band, KeepLast());
        } else {
            for_each_slice(setups[next++], band, slices, SliceDrawer<KeepLast>{band});
        }
    }
}

// Four vectors of words make one of bytes.
constexpr int run_length = 4 * lanes;

// Calls `whole(words, pixels)` for each run of pixels that lies in touched cells, and `single` likewise for each pixel
// of the shorter run at the end of a row.
HWY_INLINE void for_each_touched(const Band& shared, const TouchedCells& touched, auto& frame, const auto& whole,
                                 const auto& single) {
    const Band band = shared;
    const int width = frame.width();
    const int cell_bits = touched.width_bits();
    auto* const pixels = frame.row(0);
    for (int top = band.top, bottom = 0; top < band.bottom; top = bottom) {
        bottom = std::min(band.bottom, (top | ((1 << TouchedCells::height_bits) - 1)) + 1);
        for (std::uint64_t cells = touched.marked_in(top); cells != 0;) {
            // The first stretch of neighbouring cells, widened to whole runs.
            const int first_cell = std::countr_zero(cells);
            const int end_cell = first_cell + std::countr_one(cells >> first_cell);
            const int left = (first_cell << cell_bits) & -run_length;
            const int right = std::min(((end_cell << cell_bits) + run_length - 1) & -run_length, width);
            cells &= ~touched.cells_over(left, right);
            for (int y = top; y < bottom; ++y) {
                PixelWord* const row = band.row(y);
                auto* const frame_row = pixels + y * width;
                int x = left;
                for (; x + run_length <= right; x += run_length) whole(row + x, frame_row + x);
                for (; x < right; ++x) single(row[x], frame_row[x]);
            }
        }
    }
}

void load_backdrop(const Framebuffer& frame, const TouchedCells& touched, const Band& band) {
    const auto widen_run = [](PixelWord* to, const PaletteIndex* from) HWY_ATTR {
        constexpr hn::Rebind<PaletteIndex, decltype(ints)> bytes;
        HWY_UNROLL(4)
        for (int x = 0; x < run_length; x += lanes)
            store_words(hn::PromoteTo(ints, hn::LoadU(bytes, from + x)), to + x);
    };
    for_each_touched(band, touched, frame, widen_run, [](PixelWord& to, PaletteIndex from) { to = from; });
}

void resolve(const Band& band, const TouchedCells& touched, Framebuffer& frame) {
    // Each vector's colours go to their own word of every 16 bytes, and then the words are put in order.
    const Ints word_in_block = iota_from(0) & splat(3);
    const auto picker = [&](int word) HWY_ATTR {
        return hn::IfThenElse(word_in_block == splat(word), splat(0x0C080400), splat(-1));
    };
    const std::array pickers{picker(0), picker(1), picker(2), picker(3)};
    constexpr int blocks = lanes / 4;
    const auto order = hn::IndicesFromVec(ints, hn::ShiftLeft<2>(iota_from(0) & splat(blocks - 1)) +
                                                    hn::ShiftRight<std::countr_zero(unsigned{blocks})>(iota_from(0)));
    const auto narrow_run = [&](PixelWord* from, PaletteIndex* to) HWY_ATTR {
        Ints colours = splat(0);
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < pickers.size(); ++i, from += lanes) {
            colours |= hn::TableLookupBytesOr0(load_words(from), pickers[i]);
            store_words(splat(0), from);
        }
        constexpr hn::Repartition<PaletteIndex, decltype(ints)> bytes;
        hn::StoreU(hn::BitCast(bytes, hn::TableLookupLanes(colours, order)), bytes, to);
    };
    for_each_touched(band, touched, frame, narrow_run,
                     [](PixelWord& from, PaletteIndex& to) { to = static_cast<PaletteIndex>(std::exchange(from, 0)); });

    // The last band may be short, and then its spare rows are ordinary ones of the next band to be drawn here.
    if (band.bottom == frame.height()) std::fill_n(band.row(band.bottom), spare_rows * band.stride, 0);
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(draw_nearest);
HWY_EXPORT(draw_in_order);
HWY_EXPORT(load_backdrop);
HWY_EXPORT(resolve);

void draw_nearest(std::span<const Batch> batches, int index, Shading shading, const Band& band,
                  RasterScratch& scratch) {
    HWY_DYNAMIC_DISPATCH(draw_nearest)(batches, index, shading, band, scratch);
}

void draw_in_order(std::span<const SortedTriangle> triangles, const Band& band, RasterScratch& scratch) {
    HWY_DYNAMIC_DISPATCH(draw_in_order)(triangles, band, scratch);
}

void load_backdrop(const Framebuffer& frame, const TouchedCells& touched, const Band& band) {
    HWY_DYNAMIC_DISPATCH(load_backdrop)(frame, touched, band);
}

void resolve(const Band& band, const TouchedCells& touched, Framebuffer& frame) {
    HWY_DYNAMIC_DISPATCH(resolve)(band, touched, frame);
}

}  // namespace farplane::render
#endif
