#include "client/render/dithered_gradient.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/render/dithered_gradient.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace farplane::render::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int max_lanes = 32;
constexpr int max_cell = DitheredGradient::largest_cell;
constexpr hn::CappedTag<std::int16_t, max_lanes> shorts;
constexpr hn::Rebind<PaletteIndex, decltype(shorts)> bytes;
constexpr int lanes = static_cast<int>(hn::MaxLanes(shorts));

HWY_INLINE auto splat(int value) { return hn::Set(shorts, static_cast<std::int16_t>(value)); }

alignas(64) constexpr auto thresholds = [] {
    std::array<std::array<std::int16_t, max_lanes>, 4> table{};
    for (int y = 0; auto& row : table) {
        for (int x = 0; auto& entry : row) entry = static_cast<std::int16_t>(dither_threshold(x++, y));
        ++y;
    }
    return table;
}();

// One row of samples, with a value for every pixel across.
struct Stretched {
    alignas(64) std::array<std::int16_t, max_frame_side + 2 * max_cell> brightness;
    alignas(64) std::array<std::int16_t, max_frame_side + 2 * max_cell> mix;
};

void stretch(const DitheredGradient& gradient, int row, Stretched& out) {
    const int cell = gradient.cell();
    const int bits = std::countr_zero(static_cast<unsigned>(cell));
    const auto numbers = hn::Iota(shorts, 0);
    const auto run = [&](int from, int to, std::int16_t* pixels) HWY_ATTR {
        for (int x = 0; x < cell; x += lanes) {
            hn::StoreU(splat(from) + hn::ShiftRightSame((numbers + splat(x)) * splat(to - from), bits), shorts,
                       pixels + x);
        }
    };
    const DitheredGradient::Sample* const samples = &gradient.at(0, row);
    for (int column = 0, last = gradient.columns() - 1; column < last; ++column) {
        run(samples[column].brightness, samples[column + 1].brightness, out.brightness.data() + column * cell);
        run(samples[column].mix, samples[column + 1].mix, out.mix.data() + column * cell);
    }
}

void paint_row(const Stretched& above, const Stretched& below, int y, int cell, std::array<mesh::Ramp, 2> ramps,
               Rect clip, PaletteIndex* row) {
    const int bits = std::countr_zero(static_cast<unsigned>(cell));
    const auto weight = splat(y & (cell - 1));
    const auto blend = [&](const std::int16_t* from, const std::int16_t* to) HWY_ATTR {
        const auto start = hn::Load(shorts, from);
        return start + hn::ShiftRightSame((hn::Load(shorts, to) - start) * weight, bits);
    };
    // The ramp is chosen by another row of the pattern, or the brighter pixels would all be of one ramp.
    const auto shade_threshold = hn::Load(shorts, thresholds[y & 3].data());
    const auto mix_threshold = hn::ShiftLeft<4>(hn::Load(shorts, thresholds[(y + 1) & 3].data())) + splat(7);
    const auto first = splat(palette_index(ramps[0], 0));
    const auto second = splat(palette_index(ramps[1], 0));
    for (int x = clip.x & -lanes; x < clip.right(); x += lanes) {
        const auto brightness = blend(above.brightness.data() + x, below.brightness.data() + x);
        const auto shade = hn::Min(hn::ShiftRight<4>(brightness + shade_threshold), splat(brightest_shade));
        const auto ramp =
            hn::IfThenElse(blend(above.mix.data() + x, below.mix.data() + x) > mix_threshold, second, first);
        const auto colours = hn::DemoteTo(bytes, ramp + shade);
        if (x >= clip.x && x + lanes <= clip.right()) {
            hn::StoreU(colours, bytes, row + x);
        } else {
            std::array<PaletteIndex, max_lanes> edge{};
            hn::StoreU(colours, bytes, edge.data());
            const int from = std::max(x, clip.x);
            std::copy_n(edge.begin() + (from - x), std::min(x + lanes, clip.right()) - from, row + from);
        }
    }
}

void paint_gradient(const DitheredGradient& gradient, std::array<mesh::Ramp, 2> ramps, const Canvas& canvas) {
    const Rect clip = canvas.clip();
    const int cell = gradient.cell();
    std::array<Stretched, 2> rows;
    const auto stretched = [&rows](int row) -> Stretched& { return rows[static_cast<std::size_t>(row & 1)]; };
    stretch(gradient, clip.y / cell, stretched(clip.y / cell));
    for (int y = clip.y; y < clip.bottom(); ++y) {
        const int row = y / cell;
        if (y == clip.y || y % cell == 0) stretch(gradient, row + 1, stretched(row + 1));
        paint_row(stretched(row), stretched(row + 1), y, cell, ramps, clip, canvas.row(y));
    }
}

}  // namespace
}  // namespace farplane::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farplane::render {

HWY_EXPORT(paint_gradient);

DitheredGradient::DitheredGradient(Size frame, int cell, mesh::Ramp first, mesh::Ramp second)
    : cell_(cell),
      columns_((frame.width + cell - 1) / cell + 1),
      rows_((frame.height + cell - 1) / cell + 1),
      first_(first),
      second_(second),
      samples_(static_cast<std::size_t>(columns_ * rows_)) {}

void DitheredGradient::paint(const Canvas& canvas) const {
    if (!canvas.clip().empty()) HWY_DYNAMIC_DISPATCH(paint_gradient)(*this, {first_, second_}, canvas);
}

}  // namespace farplane::render
#endif
