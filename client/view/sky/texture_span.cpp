#include "client/view/sky/texture_span.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/view/sky/texture_span.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farplane::view::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int max_lanes = 16;
constexpr hn::CappedTag<std::int32_t, max_lanes> ints;
constexpr hn::Rebind<render::PaletteIndex, decltype(ints)> bytes;
constexpr int lanes = static_cast<int>(hn::MaxLanes(ints));

HWY_INLINE auto splat(std::int32_t value) { return hn::Set(ints, value); }

// Each row is long enough to be read from any of its first four columns.
constexpr auto thresholds = [] {
    std::array<std::array<std::int32_t, max_lanes + 3>, 4> table{};
    for (int y = 0; auto& row : table) {
        for (int x = 0; auto& entry : row) entry = render::dither_threshold(x++, y);
        ++y;
    }
    return table;
}();

// One vector of pixels, `first` along the span. Lanes past its end repeat its last texel.
HWY_INLINE void paint_vector(const TextureSpan& span, int first, render::PaletteIndex* pixels) {
    alignas(64) static constexpr std::int32_t numbers[max_lanes]{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const auto steps = hn::Min(hn::Load(ints, numbers) + splat(first), splat(span.length - 1));
    const auto column =
        hn::ShiftRight<Fixed::fraction_bits>(splat(span.from.column.raw) + steps * splat(span.step.column.raw));
    const auto row = hn::ShiftRight<Fixed::fraction_bits>(splat(span.from.row.raw) + steps * splat(span.step.row.raw));
    const auto within_patch = row & splat(interleaved_rows - 1);
    const auto index =
        (row - within_patch) * splat(span.stride) + hn::ShiftLeft<interleave_bits>(column) + within_patch;

    // The gather reads four bytes at each byte offset, of which a texel is the low two.
    const auto offset = hn::ShiftLeft<1>(index);
    const auto texel =
        hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(span.texels), offset) & splat(0xFFFF);
    const auto is_clear = texel == splat(0);
    if (hn::AllTrue(ints, is_clear)) return;

    const std::int32_t* const dither = thresholds[span.start.y & 3].data() + (span.start.x & 3);
    const auto under = hn::PromoteTo(ints, hn::LoadU(bytes, pixels));
    auto colour = hn::ShiftRight<texel_shade_bits>(texel + hn::LoadU(ints, dither));
    if (span.blend) {
        const auto entry = hn::ShiftLeft<8>(colour) | under;
        colour = hn::GatherOffset(ints, reinterpret_cast<const std::int32_t*>(span.blend), entry) & splat(0xFF);
    }
    hn::StoreU(hn::DemoteTo(bytes, hn::IfThenElse(is_clear, under, colour)), bytes, pixels);
}

void paint_vectors(const TextureSpan& span) {
    render::PaletteIndex* const pixels = span.row + span.start.x;
    int done = 0;
    for (; done + lanes <= span.length; done += lanes) paint_vector(span, done, pixels + done);
    if (done == span.length) return;

    std::array<render::PaletteIndex, max_lanes> rest{};
    std::copy_n(pixels + done, span.length - done, rest.begin());
    paint_vector(span, done, rest.data());
    std::copy_n(rest.begin(), span.length - done, pixels + done);
}

}  // namespace
}  // namespace farplane::view::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::view {

HWY_EXPORT(paint_vectors);

void paint_span(const TextureSpan& span) { HWY_DYNAMIC_DISPATCH(paint_vectors)(span); }

}  // namespace farplane::view
#endif
