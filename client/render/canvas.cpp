#include "client/render/canvas.hpp"

#include <cstdlib>
#include <limits>
#include <utility>

namespace farplane::render {
namespace {

// The divisor is positive.
int divide_down(std::int64_t a, std::int64_t b) { return static_cast<int>(a / b - (a % b < 0)); }

// How many pixels of an ellipse's row lie to each side of its centre; -1 for a row that misses it. The ellipse reaches
// half a pixel past its radii, which rounds off its four ends.
int half_chord(Size radii, int row) {
    if (std::abs(row) > radii.height || radii.width < 0) return -1;
    const std::int64_t across = 2 * radii.width + 1;
    const std::int64_t down = 2 * radii.height + 1;
    return static_cast<int>(square_root(static_cast<std::uint64_t>(across * across * (down * down - 4 * row * row))) /
                            (2 * down));
}

// Most fills are the strokes of letters, which are too short to repay a call of memset. These stores may overlap.
constexpr int longest_short_run = 4;
void fill_short_run(PaletteIndex* pixels, int count, PaletteIndex colour) {
    pixels[0] = pixels[(count - 1) / 2] = pixels[count / 2] = pixels[count - 1] = colour;
}

// Eight to a turn of the loop, as counting would otherwise cost as much as the look-up.
void look_up_each(PaletteIndex* pixels, int count, const PaletteIndex* table) {
#pragma GCC unroll 8
    for (int i = 0; i < count; ++i) pixels[i] = table[pixels[i]];
}

}  // namespace

Canvas Canvas::clipped_to(Rect area) const {
    Canvas narrower = *this;
    narrower.clip_ = intersection(clip_, area);
    return narrower;
}

// Each pixel follows from the two ends alone, so clipping never moves a line.
void Canvas::line(Point from, Point to, Paint paint, int thickness) const {
    const bool steep = std::abs(to.y - from.y) > std::abs(to.x - from.x);
    if (steep) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    if (to.x < from.x) std::swap(from, to);
    const std::int64_t run = std::max(1, to.x - from.x);
    const int last = std::min(to.x, (steep ? clip_.bottom() : clip_.right()) - 1);
    for (int along = std::max(from.x, steep ? clip_.y : clip_.x); along <= last; ++along) {
        const int across = from.y + divide_down(2 * std::int64_t{along - from.x} * (to.y - from.y) + run, 2 * run);
        for (int i = 0; i < thickness; ++i) plot(steep ? Point{across + i, along} : Point{along, across + i}, paint);
    }
}

void Canvas::fill(Rect area, Paint paint) const {
    area = intersection(area, clip_);
    if (area.empty()) return;
    const std::ptrdiff_t stride = size().width;
    PaletteIndex* const first = row(area.y) + area.x;
    const auto each_row = [&](auto paint_row) {
        for (std::ptrdiff_t y = 0; y < area.height; ++y) paint_row(first + y * stride);
    };
    if (paint.blend != Blend::opaque) {
        const PaletteIndex* const blended = blends().table(paint.blend) + (paint.colour << 8);
        each_row([=](PaletteIndex* pixels) { look_up_each(pixels, area.width, blended); });
    } else if (area.width <= longest_short_run) {
        each_row([=](PaletteIndex* pixels) { fill_short_run(pixels, area.width, paint.colour); });
    } else {
        each_row([=](PaletteIndex* pixels) { std::fill_n(pixels, area.width, paint.colour); });
    }
}

void Canvas::outline(Rect area, Paint paint, int thickness) const {
    if (2 * thickness >= std::min(area.width, area.height)) return fill(area, paint);
    const int side = area.height - 2 * thickness;
    fill({area.x, area.y, area.width, thickness}, paint);
    fill({area.x, area.bottom() - thickness, area.width, thickness}, paint);
    fill({area.x, area.y + thickness, thickness, side}, paint);
    fill({area.right() - thickness, area.y + thickness, thickness, side}, paint);
}

void Canvas::fill_ellipse(Point centre, Size radii, Paint paint) const {
    outline_ellipse(centre, radii, paint, radii.height + 1);
}

void Canvas::outline_ellipse(Point centre, Size radii, Paint paint, int thickness) const {
    const int last = std::min(centre.y + radii.height, clip_.bottom() - 1);
    for (int y = std::max(centre.y - radii.height, clip_.y); y <= last; ++y) {
        const int from_centre = std::abs(y - centre.y);
        const int outer = half_chord(radii, from_centre);
        // The hole stops short of the next row's end, so that the rim has no gaps.
        const int hole = std::min({half_chord({radii.width - thickness, radii.height - thickness}, from_centre),
                                   half_chord(radii, from_centre + 1), outer - 1});
        if (hole < 0) {
            fill({centre.x - outer, y, 2 * outer + 1, 1}, paint);
        } else {
            fill({centre.x - outer, y, outer - hole, 1}, paint);
            fill({centre.x + hole + 1, y, outer - hole, 1}, paint);
        }
    }
}

void Canvas::fill_polygon(std::span<const Point> corners, Paint paint) const {
    if (corners.empty()) return;
    const auto [highest, lowest] = std::ranges::minmax(corners, {}, &Point::y);
    for (int y = std::max(highest.y, clip_.y); y < std::min(lowest.y, clip_.bottom()); ++y) {
        int left = std::numeric_limits<int>::max();
        int right = std::numeric_limits<int>::min();
        for (Point previous = corners.back(); const Point corner : corners) {
            const auto [top, bottom] = std::ranges::minmax({std::exchange(previous, corner), corner}, {}, &Point::y);
            if (y < top.y || y >= bottom.y) continue;
            // The first pixel whose centre is at or past the edge, half a row down.
            const std::int64_t rise = bottom.y - top.y;
            const int x = top.x - divide_down(rise - std::int64_t{bottom.x - top.x} * (2 * (y - top.y) + 1), 2 * rise);
            left = std::min(left, x);
            right = std::max(right, x);
        }
        fill({left, y, right - left, 1}, paint);
    }
}

void Canvas::sprite(const Framebuffer& image, Point top_left, int scale, Blend blend) const {
    const Rect area = intersection({top_left.x, top_left.y, image.width() * scale, image.height() * scale}, clip_);
    for (int y = area.y; y < area.bottom(); ++y) {
        const PaletteIndex* const source = image.row((y - top_left.y) / scale);
        for (int x = area.x; x < area.right(); ++x) {
            if (const PaletteIndex colour = source[(x - top_left.x) / scale]; colour != 0)
                plot({x, y}, {colour, blend});
        }
    }
}

}  // namespace farplane::render
