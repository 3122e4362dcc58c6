#include "client/view/sky/billboard.hpp"

#include "client/view/sky/rays.hpp"

namespace farplane::view {
namespace {

// Pixels between two true perspective divisions.
constexpr int span_length = 48;

// A range of columns in one row of the frame, which shrinks as each edge of the picture cuts it.
struct ColumnRange {
    std::int64_t first;
    std::int64_t last;

    // Keeps the columns x where `at_zero + per_column * x` is above zero.
    void keep_positive(std::int64_t at_zero, std::int64_t per_column) {
        if (per_column > 0) first = std::max(first, -at_zero / per_column + 1);
        if (per_column < 0) last = std::min(last, at_zero / -per_column - 1);
        if (per_column == 0 && at_zero <= 0) last = first - 1;
    }
};

// The distance from the eye to the picture, in texels, at which one of its units covers the layout's angle.
std::int64_t focal_length_of(const Billboard::Layout& layout) {
    constexpr Angle smallest = 0.1_deg;
    return std::int64_t{layout.texels_in_unit} * cos(layout.radius).raw / sin(std::max(layout.radius, smallest)).raw;
}

}  // namespace

Billboard::Billboard(const Layout& layout, const std::function<Texel(Fixed, Fixed)>& picture)
    : axes_(layout.axes),
      blend_(layout.blend),
      half_{(layout.half_width * layout.texels_in_unit).round(), (layout.half_height * layout.texels_in_unit).round()},
      focal_(focal_length_of(layout)),
      stride_(2 * half_.width + 1),
      texels_(static_cast<std::size_t>(stride_ * (2 * half_.height + interleaved_rows) + 1)) {
    for (int y = -half_.height; y <= half_.height; ++y) {
        for (int x = -half_.width; x <= half_.width; ++x) {
            texels_[static_cast<std::size_t>(texel_index({x + half_.width, y + half_.height}, stride_))] =
                picture(Fixed::ratio(x, layout.texels_in_unit), Fixed::ratio(y, layout.texels_in_unit));
        }
    }
}

void Billboard::paint(const render::Viewport& viewport, const render::Canvas& canvas) const {
    const Rays rays(viewport, axes_);
    const WideVec3 step = rays.per_column();
    const render::PaletteIndex* const table = blend_ == render::Blend::opaque ? nullptr : canvas.blends().table(blend_);
    for (int y = canvas.clip().y; y < canvas.clip().bottom(); ++y) {
        const WideVec3 ray = rays.through(0, y);
        ColumnRange columns{canvas.clip().x, canvas.clip().right() - 1};
        // A ray meets the picture where |x| * focal < z * half_width, and likewise for y.
        for (const std::int64_t side : {-focal_, focal_}) {
            columns.keep_positive(ray.z * half_.width + ray.x * side, step.z * half_.width + step.x * side);
            columns.keep_positive(ray.z * half_.height + ray.y * side, step.z * half_.height + step.y * side);
        }
        if (columns.first >= columns.last) continue;

        const auto last = static_cast<int>(columns.last);
        const auto first = static_cast<int>(columns.first);
        TextureSpan span{
            texels_.data(), stride_, table, canvas.row(y), {first, y}, 0, place_of(rays.through(first, y))};
        while (span.start.x <= last) {
            // The last span takes in the pixel that it ends on.
            const int steps = std::min(span_length, last - span.start.x);
            const TexturePlace to = place_of(rays.through(span.start.x + steps, y));
            span.step = {(to.column - span.from.column) / steps, (to.row - span.from.row) / steps};
            span.length = span.start.x + steps == last ? steps + 1 : steps;
            paint_span(span);
            span.start.x += span.length;
            span.from = to;
        }
    }
}

TexturePlace Billboard::place_of(WideVec3 ray) const {
    return {Fixed::ratio(ray.x * focal_, ray.z) + Fixed::from_int(half_.width),
            Fixed::ratio(ray.y * focal_, ray.z) + Fixed::from_int(half_.height)};
}

}  // namespace farplane::view
