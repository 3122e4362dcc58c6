#include <utility>

#include "client/render/pipeline/geometry_kernels.hpp"
#include "client/render/pipeline/raster.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/pipeline/raster_kernels.cpp"
#include <hwy/foreach_target.h>

#include "client/render/pipeline/fill-inl.hpp"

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
    const auto fraction = hn::Set(four, triangle.shade_fraction << (colour_bits - level_bits));
    const auto spare_row = static_cast<unsigned>(band.bottom - band.top);
    HWY_UNROLL(4)
    for (int i = 0; i < tiny_side; ++i) {
        auto shaded = word;
        if (shading == Shading::gouraud) {
            const auto rounding = hn::LoadU(four, Rounding(band.dither).from(triangle.x, triangle.y + i));
            shaded += hn::ShiftRight<colour_bits>(fraction + rounding);
        }
        // A row above the band wraps to a large number, so it goes to the spare row like one below it.
        const unsigned row = std::min(static_cast<unsigned>(triangle.y + i - band.top), spare_row);
        const auto row_bits = static_cast<std::size_t>((triangle.mask >> (tiny_side * i)) & 0b1111);
        const auto covered = hn::Load(four, lane_masks[row_bits].data());
        write(band.words + row * static_cast<unsigned>(band.stride) + triangle.x, shaded & covered);
    }
}

template <typename Write>
HWY_NOINLINE void draw_graded(const Triangle& triangle, const Band& band) {
    if (triangle.opacity != fully_opaque) return fill<GradedShader<true>>(triangle, band, Write());
    fill<GradedShader<false>>(triangle, band, Write());
}

template <typename Write>
HWY_INLINE void draw_large(const Triangle& triangle, const Band& band) {
    if (triangle.plain) {
        fill<PlainShader>(triangle, band, Write());
    } else {
        draw_graded<Write>(triangle, band);
    }
}

void draw_nearest(std::span<const TinyTriangle> tiny, std::span<const Triangle> large, Shading shading,
                  const Band& shared) {
    const Band band = shared;  // A copy, which the stores cannot alias.
    if (shading == Shading::flat) {
        for (const TinyTriangle& triangle : tiny) draw_tiny<Shading::flat>(triangle, band, KeepNearest());
    } else {
        for (const TinyTriangle& triangle : tiny) draw_tiny<Shading::gouraud>(triangle, band, KeepNearest());
    }
    for (const Triangle& triangle : large) draw_large<KeepNearest>(triangle, shared);
}

void draw_in_order(std::span<const SortedTriangle> triangles, const Band& shared) {
    const Band band = shared;
    for (const SortedTriangle& triangle : triangles) {
        if (triangle.is_tiny) {
            draw_tiny<Shading::gouraud>(*triangle.tiny, band, KeepLast());
        } else {
            draw_large<KeepLast>(*triangle.large, shared);
        }
    }
}

constexpr hn::Rebind<PaletteIndex, decltype(ints)> bytes;

void load_backdrop(const Framebuffer& frame, const Band& band) {
    const int width = band.width;
    for (int y = band.top; y < band.bottom; ++y) {
        const PaletteIndex* const from = frame.row(y);
        PixelWord* const to = band.row(y);
        int x = 0;
        for (; x + lanes <= width; x += lanes) store_words(hn::PromoteTo(ints, hn::LoadU(bytes, from + x)), to + x);
        for (; x < width; ++x) to[x] = from[x];
    }
}

// Four vectors of words make one of bytes. Space is mostly empty, and there they need neither packing nor clearing.
HWY_INLINE void resolve_four_vectors(PixelWord* from, PaletteIndex* to) {
    constexpr hn::Repartition<std::uint16_t, decltype(words)> pairs;
    constexpr hn::Repartition<PaletteIndex, decltype(words)> colours;
    const auto low_halves = [&](int i) HWY_ATTR {
        const auto even = hn::ConcatEven(pairs, hn::BitCast(pairs, hn::Load(words, from + (i + 1) * lanes)),
                                         hn::BitCast(pairs, hn::Load(words, from + i * lanes)));
        return hn::BitCast(colours, even);
    };
    const Ints any = hn::Or3(load_words(from), load_words(from + lanes), load_words(from + 2 * lanes)) |
                     load_words(from + 3 * lanes);
    if (hn::AllTrue(ints, any == splat(0))) return hn::StoreU(hn::Zero(colours), colours, to);
    hn::StoreU(hn::ConcatEven(colours, low_halves(2), low_halves(0)), colours, to);
    HWY_UNROLL(4)
    for (int i = 0; i < 4; ++i) store_words(splat(0), from + i * lanes);
}

void resolve(const Band& band, Framebuffer& frame) {
    const int width = band.width;
    for (int y = band.top; y < band.bottom; ++y) {
        PixelWord* const from = band.row(y);
        PaletteIndex* const to = frame.row(y);
        int x = 0;
        for (; x + 4 * lanes <= width; x += 4 * lanes) resolve_four_vectors(from + x, to + x);
        for (; x < width; ++x) to[x] = static_cast<PaletteIndex>(std::exchange(from[x], 0));
    }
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

void draw_nearest(std::span<const TinyTriangle> tiny, std::span<const Triangle> large, Shading shading,
                  const Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_nearest)(tiny, large, shading, band);
}

void draw_in_order(std::span<const SortedTriangle> triangles, const Band& band) {
    HWY_DYNAMIC_DISPATCH(draw_in_order)(triangles, band);
}
void load_backdrop(const Framebuffer& frame, const Band& band) { HWY_DYNAMIC_DISPATCH(load_backdrop)(frame, band); }
void resolve(const Band& band, Framebuffer& frame) { HWY_DYNAMIC_DISPATCH(resolve)(band, frame); }

}  // namespace farplane::render
#endif
