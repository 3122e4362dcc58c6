#pragma once

#include <array>
#include <optional>

#include "client/render/palette.hpp"
#include "client/render/pipeline/subpixel_grid.hpp"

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
    bool plain = true;    // Opaque, and of one whole shade.
    bool narrow = false;  // Filled by edge functions, not by spans.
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
inline constexpr int widest_for_edge_functions = 64;

// An edge function. Its value is not negative where a pixel's centre is inside the edge. A centre right on the edge is
// inside only for a top or a left edge, so of two triangles that share the edge exactly one draws it.
struct Edge {
    constexpr Edge(Point from, Point to, Point pixel, int bits) : per_column(from.y - to.y), per_row(to.x - from.x) {
        // Without a branch: per_column > 0, or per_column == 0 and per_row > 0.
        const bool top_left = (std::int64_t{per_column} << 32) + per_row > 0;
        const std::int64_t exact = std::int64_t{per_column} * ((pixel.x << bits) - from.x) +
                                   std::int64_t{per_row} * ((pixel.y << bits) - from.y);
        value = static_cast<std::int32_t>((exact + top_left - 1) >> bits);
    }

    std::int32_t value = 0;
    std::int32_t per_column;
    std::int32_t per_row;
};

// Walks down an edge, and gives the first pixel at or to the right of it in each row. It keeps the same top-left rule.
class EdgeWalk {
public:
    // Rounding the slope down errs by less than the gap between two results, and never upward, so this is exact.
    constexpr EdgeWalk(Point from, Point to, int row, int bits)
        : step_(divide_down(std::int64_t{to.x - from.x} << fraction_bits, std::max(1, to.y - from.y))),
          x_((std::int64_t{from.x} << fraction_bits) + step_ * ((row << bits) - from.y)) {
        constexpr std::int64_t round_up = (std::int64_t{1} << fraction_bits) - 1;
        x_ = (x_ >> bits) + round_up;  // from subpixels to pixels
    }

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
    mesh::Ramp ramp = mesh::Ramp::grey;
    std::uint8_t opacity = fully_opaque;
    bool one_depth = false;  // The mean of the corners', as the painter's algorithm has it.
};

[[nodiscard]] constexpr std::int64_t doubled_area(Point a, Point b, Point c) {
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

[[nodiscard]] constexpr std::int32_t mean_depth(std::int64_t a, std::int64_t b, std::int64_t c) {
    constexpr std::int64_t third = (std::int64_t{1} << 31) / 3;
    return static_cast<std::int32_t>(((a + b + c) * third) >> 31);
}

// Turns three vertices into a Triangle: its box of pixels, and its gradients. The vertices must outlive it.
class TriangleSetup {
public:
    // The minimum and the maximum start from different pairs, or the compiler joins them in a branch that it cannot
    // predict.
    [[gnu::always_inline]] TriangleSetup(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                                         const SubpixelGrid& grid)
        : a_(a),
          b_(b),
          c_(c),
          grid_(grid),
          area_(doubled_area(a.at, b.at, c.at)),
          left_(grid.pixel_from(std::min(std::min(a.at.x, b.at.x), c.at.x)) + grid.origin.x),
          right_(grid.pixel_from(std::max(std::max(b.at.x, c.at.x), a.at.x)) + grid.origin.x),
          top_(std::max(grid.pixel_from(std::min(std::min(a.at.y, b.at.y), c.at.y)) + grid.origin.y, 0)),
          bottom_(std::min(grid.pixel_from(std::max(std::max(b.at.y, c.at.y), a.at.y)) + grid.origin.y,
                           grid.size.height)) {}

    // False for a triangle that winds the wrong way, or whose box holds no pixel of the frame.
    [[nodiscard]] bool visible() const {
        return area_ > 0 && top_ < bottom_ && std::max(left_, 0) < std::min(right_, grid_.size.width);
    }
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int bottom() const { return bottom_; }

    [[gnu::always_inline]] void write(Surface surface, Triangle& triangle) const {
        const Point shift{grid_.origin.x << grid_.bits, grid_.origin.y << grid_.bits};
        triangle.corners[0] = a_.at + shift;
        triangle.corners[1] = b_.at + shift;
        triangle.corners[2] = c_.at + shift;
        triangle.left = static_cast<std::int16_t>(std::max(left_, 0));
        triangle.right = static_cast<std::int16_t>(std::min(right_, grid_.size.width));
        triangle.top = static_cast<std::int16_t>(top_);
        triangle.bottom = static_cast<std::int16_t>(bottom_);
        triangle.narrow = right_ - left_ <= widest_for_edge_functions;

        const auto colour = [&](const ScreenVertex& v) {
            return static_cast<std::uint32_t>((palette_index(surface.ramp, 0) << level_bits) + v.level)
                   << (colour_bits - level_bits);
        };
        const bool one_level = a_.level == b_.level && a_.level == c_.level;
        triangle.opacity = surface.opacity;
        triangle.plain = one_level && a_.level % (1 << level_bits) == 0 && surface.opacity == fully_opaque;
        triangle.colour =
            one_level ? Gradient{colour(a_)} : gradient(a_.at + shift, colour(a_), colour(b_), colour(c_));
        triangle.depth = surface.one_depth ? Gradient{depth_word(mean_depth(a_.depth, b_.depth, c_.depth))}
                                           : gradient(a_.at + shift, depth_word(a_.depth), depth_word(b_.depth),
                                                      depth_word(c_.depth));
    }

private:
    // Unsigned from the division on: a sliver's gradient may wrap, and only the low bits matter.
    [[nodiscard, gnu::always_inline]] Gradient gradient(Point a, std::int64_t at_a, std::int64_t at_b,
                                                        std::int64_t at_c) const {
        const Point to_b = b_.at - a_.at;
        const Point to_c = c_.at - a_.at;
        const std::int64_t rise_b = (at_b - at_a) << grid_.bits;
        const std::int64_t rise_c = (at_c - at_a) << grid_.bits;
        const auto per_column = static_cast<std::uint64_t>((rise_b * to_c.y - rise_c * to_b.y) / area_);
        const auto per_row = static_cast<std::uint64_t>((rise_c * to_b.x - rise_b * to_c.x) / area_);
        const std::uint64_t to_a =
            per_column * static_cast<std::uint64_t>(a.x) + per_row * static_cast<std::uint64_t>(a.y);
        return {static_cast<std::uint32_t>(static_cast<std::uint64_t>(at_a) - (to_a >> grid_.bits)),
                static_cast<std::uint32_t>(per_column), static_cast<std::uint32_t>(per_row)};
    }

    const ScreenVertex& a_;
    const ScreenVertex& b_;
    const ScreenVertex& c_;
    const SubpixelGrid& grid_;
    std::int64_t area_;
    int left_;
    int right_;
    int top_;
    int bottom_;
};

}  // namespace farplane::render
