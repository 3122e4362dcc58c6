#pragma once

#include <cstdint>

#include "client/render/palette.hpp"

namespace farplane::view {

// A palette index with four fractional bits of shade, to dither. Zero is clear.
using Texel = std::uint16_t;
inline constexpr int texel_shade_bits = 4;
inline constexpr int brightest_texel_shade = render::brightest_shade << texel_shade_bits;

// The brightness is clamped to 0..1, and the result is never clear.
[[nodiscard]] constexpr Texel texel_of(mesh::Ramp ramp, Fixed brightness) {
    const int shade = std::clamp((brightness * brightest_texel_shade).round(), 1, brightest_texel_shade);
    return static_cast<Texel>((render::palette_index(ramp, 0) << texel_shade_bits) + shade);
}

// Rows are interleaved in eights, so that a cache line holds a patch of the picture: a span may cross it at any angle.
inline constexpr int interleave_bits = 3;
inline constexpr int interleaved_rows = 1 << interleave_bits;

[[nodiscard]] constexpr int texel_index(render::Point place, int stride) {
    const int first_row_of_group = place.y & -interleaved_rows;
    return first_row_of_group * stride + place.x * interleaved_rows + place.y % interleaved_rows;
}

struct TexturePlace {
    Fixed column;
    Fixed row;
};

// A run of pixels in one row, and the straight line through a texture that colours them.
struct TextureSpan {
    const Texel* texels;  // with one to spare after the last
    int stride;
    const render::PaletteIndex* blend;  // a table, or null to paint over
    render::PaletteIndex* row;
    render::Point start;
    int length;
    TexturePlace from;
    TexturePlace step;
};

void paint_span(const TextureSpan& span);

}  // namespace farplane::view
