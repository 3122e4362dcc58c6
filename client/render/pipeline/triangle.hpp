#pragma once

#include <array>
#include <optional>

#include "client/render/palette.hpp"
#include "client/render/pipeline/grid.hpp"

namespace farplane::render {

// A band holds one word for each pixel: 24 bits of depth above the palette index. So one unsigned maximum is both
// the depth test and the write.
using PixelWord = std::uint32_t;
inline constexpr PixelWord colour_mask = 0xFF;

[[nodiscard]] constexpr PixelWord depth_word(std::int64_t depth) { return static_cast<PixelWord>(depth * 2); }

// An interpolated palette index has this many fractional bits.
inline constexpr int colour_bits = 20;

// Opacity counts the pixels that are drawn out of each 4x4.
inline constexpr std::uint8_t fully_opaque = 16;

// A value that is linear across the frame. It may wrap outside its triangle, and comes right again inside.
struct Gradient {
    std::uint32_t origin = 0;
    std::uint32_t per_column = 0;
    std::uint32_t per_row = 0;

    [[nodiscard]] constexpr std::uint32_t at(int x, int y) const {
        return origin + per_column * static_cast<std::uint32_t>(x) + per_row * static_cast<std::uint32_t>(y);
    }
};

// A triangle that is ready to be drawn in any band.
struct Triangle {
    std::array<Point, 3> corners;  // Subpixels from the centre of pixel (0, 0), clockwise.
    std::int16_t left = 0;         // The pixels of the frame in its box, with right and bottom one past the last.
    std::int16_t right = 0;
    std::int16_t top = 0;
    std::int16_t bottom = 0;
    Gradient depth;
    Gradient colour;
    std::uint8_t opacity = fully_opaque;
    bool plain = true;  // Opaque, and of one whole shade.
    bool narrow = false;
};

// A triangle whose box is 4x4 pixels at most, as a mask at one depth.
struct TinyTriangle {
    PixelWord word = 0;
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::uint16_t mask = 0;
    std::uint8_t shade_fraction = 0;
};

// Up to this many pixels wide, a triangle is drawn by edge functions; past it, by spans.
inline constexpr int widest_narrow = 48;

// Not negative where a pixel's centre is inside the edge. A centre right on the edge is inside only for a top or a left
// edge, so of two triangles that share the edge exactly one draws it.
struct Edge {
    constexpr Edge(Point from, Point to, Point pixel, int bits) : per_column(from.y - to.y), per_row(to.x - from.x) {
        const bool top_left = (per_column > 0) | ((per_column == 0) & (per_row > 0));
        const std::int64_t exact = std::int64_t{per_column} * ((pixel.x << bits) - from.x) +
                                   std::int64_t{per_row} * ((pixel.y << bits) - from.y);
        value = static_cast<std::int32_t>((exact + top_left - 1) >> bits);
    }

    std::int32_t value = 0;
    std::int32_t per_column;
    std::int32_t per_row;
};

// The same rule solved for x: row after row, the first pixel at or to the right of an edge that runs downward.
class EdgeWalk {
public:
    // Rounding the slope down errs by less than the gap between two results, and never upward, so this is exact.
    constexpr EdgeWalk(Point from, Point to, int row, int bits)
        : step_(divide_down(std::int64_t{to.x - from.x} << fraction_bits, std::max(1, to.y - from.y))),
          x_((((std::int64_t{from.x} << fraction_bits) + step_ * ((row << bits) - from.y)) >> bits) +
             (std::int64_t{1} << fraction_bits) - 1) {}

    constexpr int next() {
        const auto pixel = static_cast<int>(x_ >> fraction_bits);
        x_ += step_;
        return pixel;
    }

private:
    static constexpr int fraction_bits = 36;
    static constexpr std::int64_t divide_down(std::int64_t a, std::int64_t b) { return a / b - (a % b < 0); }

    std::int64_t step_;
    std::int64_t x_;
};

struct Surface {
    Ramp ramp = Ramp::grey;
    std::uint8_t opacity = fully_opaque;
    bool one_depth = false;  // The mean of the corners', as the painter's algorithm has it.
};

[[nodiscard]] constexpr std::int64_t doubled_area(Point a, Point b, Point c) {
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

[[nodiscard]] constexpr std::int32_t mean_depth(std::int64_t a, std::int64_t b, std::int64_t c) {
    return static_cast<std::int32_t>(static_cast<std::uint64_t>(a + b + c) / 3);
}

// The one triangle setup. False for a triangle that winds the wrong way, or whose box holds no pixel of the frame.
[[nodiscard, gnu::always_inline]] inline bool set_up(const ScreenVertex& a, const ScreenVertex& b,
                                                     const ScreenVertex& c, Surface surface, const Grid& grid,
                                                     Triangle& triangle) {
    const int bits = grid.bits;
    const Point shift{grid.origin.x << bits, grid.origin.y << bits};
    const Point p = a.at + shift;
    const Point q = b.at + shift;
    const Point r = c.at + shift;
    const int left = grid.pixel_from(std::min(p.x, std::min(q.x, r.x)));
    const int right = grid.pixel_from(std::max(p.x, std::max(q.x, r.x)));
    triangle.left = static_cast<std::int16_t>(std::max(left, 0));
    triangle.right = static_cast<std::int16_t>(std::min(right, grid.size.width));
    triangle.top = static_cast<std::int16_t>(std::max(grid.pixel_from(std::min(p.y, std::min(q.y, r.y))), 0));
    triangle.bottom =
        static_cast<std::int16_t>(std::min(grid.pixel_from(std::max(p.y, std::max(q.y, r.y))), grid.size.height));
    const std::int64_t area = doubled_area(p, q, r);
    if (area <= 0 || triangle.left >= triangle.right || triangle.top >= triangle.bottom) return false;

    const auto gradient = [&](std::int64_t at_p, std::int64_t at_q, std::int64_t at_r) {
        const auto per_column =
            static_cast<std::uint64_t>((((at_q - at_p) * (r.y - p.y) - (at_r - at_p) * (q.y - p.y)) << bits) / area);
        const auto per_row =
            static_cast<std::uint64_t>((((at_r - at_p) * (q.x - p.x) - (at_q - at_p) * (r.x - p.x)) << bits) / area);
        const std::uint64_t to_p =
            (per_column * static_cast<std::uint64_t>(p.x) + per_row * static_cast<std::uint64_t>(p.y)) >> bits;
        return Gradient{static_cast<std::uint32_t>(static_cast<std::uint64_t>(at_p) - to_p),
                        static_cast<std::uint32_t>(per_column), static_cast<std::uint32_t>(per_row)};
    };
    const auto colour = [&](const ScreenVertex& v) {
        return static_cast<std::uint32_t>((palette_index(surface.ramp, 0) << level_bits) + v.level)
               << (colour_bits - level_bits);
    };
    const bool one_level = a.level == b.level && a.level == c.level;
    triangle.corners = {p, q, r};
    triangle.depth = surface.one_depth ? Gradient{depth_word(mean_depth(a.depth, b.depth, c.depth))}
                                       : gradient(depth_word(a.depth), depth_word(b.depth), depth_word(c.depth));
    triangle.colour = one_level ? Gradient{colour(a)} : gradient(colour(a), colour(b), colour(c));
    triangle.opacity = surface.opacity;
    triangle.plain = one_level && a.level % (1 << level_bits) == 0 && surface.opacity == fully_opaque;
    triangle.narrow = right - left <= widest_narrow;
    return true;
}

}  // namespace farplane::render
