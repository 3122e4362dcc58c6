#include "client/view/sky/billboard.hpp"

#include "client/view/sky/rays.hpp"

namespace farplane {
namespace {

// Pixels between two true perspective divisions.
constexpr int span_length = 32;

struct Columns {
    std::int64_t first;
    std::int64_t last;

    // Keeps the columns x where `at_zero + per_column * x` is above zero.
    void keep_positive(std::int64_t at_zero, std::int64_t per_column) {
        if (per_column > 0) first = std::max(first, -at_zero / per_column + 1);
        if (per_column < 0) last = std::min(last, at_zero / -per_column - 1);
        if (per_column == 0 && at_zero <= 0) last = first - 1;
    }
};

}  // namespace

Billboard::Billboard(const Layout& layout, const std::function<Texel(Fixed, Fixed)>& picture)
    : axes_(layout.axes),
      blend_(layout.blend),
      half_{(layout.half_width * layout.texels_in_unit).round(), (layout.half_height * layout.texels_in_unit).round()},
      focal_(std::int64_t{layout.texels_in_unit} * cos(layout.radius).raw / sin(std::max(layout.radius, 0.1_deg)).raw),
      stride_(2 * half_.width + 1) {
    for (int y = -half_.height; y <= half_.height; ++y) {
        for (int x = -half_.width; x <= half_.width; ++x) {
            texels_.push_back(picture(Fixed::ratio(x, layout.texels_in_unit), Fixed::ratio(y, layout.texels_in_unit)));
        }
    }
}

void Billboard::paint(const Viewport& viewport, const Canvas& canvas) const {
    const Rays rays(viewport, axes_);
    const WideVec3 step = rays.per_column();
    for (int y = canvas.clip().y; y < canvas.clip().bottom(); ++y) {
        const WideVec3 ray = rays.through(0, y);
        Columns columns{canvas.clip().x, canvas.clip().right() - 1};
        for (const std::int64_t side : {-focal_, focal_}) {
            columns.keep_positive(ray.z * half_.width + ray.x * side, step.z * half_.width + step.x * side);
            columns.keep_positive(ray.z * half_.height + ray.y * side, step.z * half_.height + step.y * side);
        }
        if (columns.first >= columns.last) continue;

        const auto last = static_cast<int>(columns.last);
        auto x = static_cast<int>(columns.first);
        Place from = place_of(rays.through(x, y));
        while (x < last) {
            const int length = std::min(span_length, last - x);
            const Place to = place_of(rays.through(x + length, y));
            paint_span(canvas, {x, y}, length, from, to);
            x += length;
            from = to;
        }
        paint_span(canvas, {last, y}, 1, from, from);
    }
}

Billboard::Place Billboard::place_of(WideVec3 ray) const {
    const auto along = [&](std::int64_t offset, int half) {
        return static_cast<std::int32_t>(offset * focal_ * Fixed::one_raw / ray.z) + half * Fixed::one_raw;
    };
    return {along(ray.x, half_.width), along(ray.y, half_.height)};
}

void Billboard::paint_span(const Canvas& canvas, Point start, int length, Place from, Place to) const {
    const Place step{(to.column - from.column) / length, (to.row - from.row) / length};
    const PaletteIndex* const table = blend_ == Blend::opaque ? nullptr : canvas.blends().table(blend_);
    const Texel* const texels = texels_.data();
    const int stride = stride_;
    PaletteIndex* const pixels = canvas.row(start.y);
    std::uint32_t thresholds = 0;
    for (int x = 0; x < 4; ++x) thresholds |= static_cast<std::uint32_t>(dither_threshold(x, start.y)) << x * 8;

    for (int x = start.x; x < start.x + length; ++x, from.column += step.column, from.row += step.row) {
        const Texel texel = texels[(from.row >> 16) * stride + (from.column >> 16)];
        if (texel == 0) continue;
        const std::uint32_t colour = (texel + (thresholds >> (x & 3) * 8 & 15)) >> 4;
        pixels[x] = table ? table[colour << 8 | pixels[x]] : static_cast<PaletteIndex>(colour);
    }
}

}  // namespace farplane
