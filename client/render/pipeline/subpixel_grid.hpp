#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include "client/render/framebuffer.hpp"

namespace farplane::render {

// How far from the grid's origin a vertex may lie. What reaches past this guard band is clipped.
inline constexpr int guard_band = 32000;

[[nodiscard]] constexpr bool in_guard_band(Point p) {
    return p.x >= -guard_band && p.x <= guard_band && p.y >= -guard_band && p.y <= guard_band;
}

// Vertices snap to subpixels, counted from the centre of the frame's middle pixel so that x and y fit 16 bits each.
// A smaller frame has finer subpixels: 1/64 of a pixel at 320x200, and 1/16 at 1080p and 4K.
struct SubpixelGrid {
    explicit SubpixelGrid(Size frame) : size(frame), origin{frame.width / 2, frame.height / 2} {
        constexpr int finest_bits = 6;
        const auto pixels = static_cast<unsigned>(std::max({origin.x, origin.y, 1}) + 1);
        bits = std::min(finest_bits, static_cast<int>(std::bit_width(guard_band / pixels)) - 1);
    }

    // The first pixel whose centre is at or after a coordinate.
    [[nodiscard]] int pixel_from(int subpixels) const { return (subpixels + (1 << bits) - 1) >> bits; }

    Size size;
    Point origin;  // the middle pixel
    int bits;      // a pixel is 2^bits subpixels wide
};

// A point in one word: x in the low half, and y in the high one.
[[nodiscard]] constexpr std::int32_t pack(Point p) { return (p.x & 0xFFFF) | (p.y << 16); }
[[nodiscard]] constexpr Point unpack(std::int32_t xy) { return {static_cast<std::int16_t>(xy), xy >> 16}; }

// Depth is larger when nearer: 1/z with 31 fractional bits, or in parallel, a straight line. The margin at each end
// absorbs the rounding of a gradient across the widest frame.
inline constexpr std::int32_t depth_margin = 1 << 16;
inline constexpr std::int32_t depth_range = std::numeric_limits<std::int32_t>::max() - 2 * depth_margin;

// A level is a shade with 8 fractional bits.
inline constexpr int level_bits = 8;

struct ScreenVertex {
    Point at;
    std::int32_t depth = 0;
    std::int32_t colour = 0;  // A fine colour: see facet.hpp.
};

}  // namespace farplane::render
