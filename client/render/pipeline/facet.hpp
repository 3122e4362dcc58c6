#pragma once

#include <array>
#include <limits>

#include "client/render/palette.hpp"
#include "client/render/pipeline/subpixel_grid.hpp"

namespace farplane::render {

// A band holds one word for each pixel: 24 bits of depth above the palette index. So one unsigned maximum is both
// the depth test and the write.
using PixelWord = std::uint32_t;
inline constexpr PixelWord colour_mask = 0xFF;

[[nodiscard]] constexpr PixelWord depth_word(std::int64_t depth) { return static_cast<PixelWord>(depth * 2); }

// A fine colour is a palette index with level_bits fractional bits, which the dither uses.
[[nodiscard]] constexpr std::int32_t fine_colour(mesh::Ramp ramp, std::int32_t level) {
    return (palette_index(ramp, 0) << level_bits) + level;
}

// Translucency counts the pixels that are left out of each 4x4.
inline constexpr int fully_translucent = 16;

// A facet is what waits in a bin to be set up and filled: a triangle on the screen, or a flat convex quad whose
// leftmost corner is opposite its rightmost. Depth and colour follow from the first three corners. The setup loads it
// in rows of four words.
struct Facet {
    // Flags in `surface`. A facet is drawn only if its first three corners run clockwise, or if it is reversed,
    // anticlockwise. A sloped one has colour rises.
    static constexpr std::int32_t reversed = std::numeric_limits<std::int32_t>::min();
    static constexpr std::int32_t sloped = 1 << 30;

    [[nodiscard]] static constexpr Facet triangle(const ScreenVertex& a, const ScreenVertex& b, const ScreenVertex& c,
                                                  int translucency = 0) {
        Facet facet{.points = {pack(a.at), pack(b.at), pack(c.at), pack(a.at)},
                    .depths = {a.depth, b.depth, c.depth},
                    .surface = pack({a.colour, translucency})};
        facet.set_colour_rises(b.colour - a.colour, c.colour - a.colour);
        return facet;
    }

    constexpr void set_colour_rises(std::int32_t to_second, std::int32_t to_third) {
        colour_rises = pack({to_second, to_third});
        surface |= colour_rises != 0 ? sloped : 0;
    }

    [[nodiscard]] constexpr std::int32_t mean_depth() const {
        constexpr std::int64_t third = (std::int64_t{1} << 31) / 3;
        return static_cast<std::int32_t>(((std::int64_t{depths[0]} + depths[1] + depths[2]) * third) >> 31);
    }

    // The pixels of the frame whose centres are in its bounding box.
    [[nodiscard]] Rect box(const SubpixelGrid& grid) const {
        const Point a = unpack(points[0]);
        const Point b = unpack(points[1]);
        const Point c = unpack(points[2]);
        const Point d = unpack(points[3]);
        // The minimum and the maximum start from different pairs, or the compiler joins them in a branch that it cannot
        // predict.
        const Point first{grid.pixel_from(std::min(std::min(a.x, b.x), std::min(c.x, d.x))),
                          grid.pixel_from(std::min(std::min(a.y, b.y), std::min(c.y, d.y)))};
        const Point end{grid.pixel_from(std::max(std::max(b.x, c.x), std::max(a.x, d.x))),
                        grid.pixel_from(std::max(std::max(b.y, c.y), std::max(a.y, d.y)))};
        return intersection({first.x + grid.origin.x, first.y + grid.origin.y, end.x - first.x, end.y - first.y},
                            {0, 0, grid.size.width, grid.size.height});
    }

    // See pack(). A quad's fourth is opposite its first, and a triangle's is the first again.
    std::array<std::int32_t, 4> points{};
    std::array<std::int32_t, 3> depths{};
    std::int32_t surface = 0;  // The first corner's fine colour, and in the high half the translucency and the flags.
    std::int32_t colour_rises = 0;  // From the first corner to the second, and in the high half to the third.
};

// A tiny triangle's bounding box holds at most this many pixel centres each way.
inline constexpr int tiny_side = 4;

// A tiny triangle needs no setup: it is a mask at one depth.
struct TinyTriangle {
    PixelWord word = 0;
    std::int32_t origin = 0;   // The packed pixel at the top left of the mask.
    std::int32_t pattern = 0;  // The mask, as bit 4 * row + column, and in the high half the colour's fraction.
};

[[nodiscard]] constexpr std::int64_t doubled_area(Point a, Point b, Point c) {
    return std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{b.y - a.y} * (c.x - a.x);
}

}  // namespace farplane::render
