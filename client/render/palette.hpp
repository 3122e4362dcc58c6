#pragma once

#include <array>
#include <vector>

#include "client/render/framebuffer.hpp"
#include "shared/math/fixed.hpp"
#include "shared/mesh/ramp_colours.hpp"

namespace farplane::render {

inline constexpr int brightest_shade = mesh::shades_per_ramp - 1;

// The shade is clamped to 0..15.
[[nodiscard]] constexpr PaletteIndex palette_index(mesh::Ramp ramp, int shade) {
    return static_cast<PaletteIndex>(static_cast<int>(ramp) * mesh::shades_per_ramp +
                                     std::clamp(shade, 0, brightest_shade));
}
[[nodiscard]] constexpr mesh::Ramp ramp_of(PaletteIndex index) {
    return static_cast<mesh::Ramp>(index / mesh::shades_per_ramp);
}
[[nodiscard]] constexpr int shade_of(PaletteIndex index) { return index % mesh::shades_per_ramp; }

using Palette = std::array<mesh::Rgb, mesh::ramp_count * mesh::shades_per_ramp>;

[[nodiscard]] Palette standard_palette();

// How an arena colours its own ramps. Given one colour, the highlight is that colour halfway to white.
void recolour(Palette& palette, mesh::Ramp ramp, mesh::RampColours colours);
void recolour(Palette& palette, mesh::Ramp ramp, mesh::Rgb body);

// Every colour moved toward one, by 0 to 1: a flash, or toward black a fade.
[[nodiscard]] Palette tinted(Palette palette, mesh::Rgb toward, Fixed amount);

// Rotates `count` entries by `steps` places, so that what is drawn in them seems to flow.
[[nodiscard]] Palette cycled(Palette palette, PaletteIndex first, int count, int steps);

// How a colour combines with what lies under it.
enum class Blend : std::uint8_t {
    opaque,
    add,  // Light. Shade 0 changes nothing.
    mix,  // Half of each.
    dim,  // Keeps shade/15 of what is there, in its own ramp: a dark plate behind text.
};

// The nearest palette colour to each blend of each pair. Takes some milliseconds: build one for each arena, from the
// palette without flashes or fades.
class BlendTables {
public:
    explicit BlendTables(const Palette& palette);

    // Those of the standard palette.
    [[nodiscard]] static const BlendTables& standard();

    // Indexed by over * 256 + under. Three bytes past the end may be read.
    [[nodiscard]] const PaletteIndex* table(Blend blend) const {
        return &entries_[static_cast<std::size_t>(blend) << 16];
    }

    [[nodiscard]] PaletteIndex blend(Blend blend, PaletteIndex over, PaletteIndex under) const {
        return table(blend)[(over << 8) | under];
    }

private:
    std::vector<PaletteIndex> entries_;
};

// The 4x4 ordered (Bayer) dither: each of 0..15 once.
[[nodiscard]] constexpr int dither_threshold(int x, int y) {
    const int diagonal = x ^ y;
    return ((diagonal & 1) << 3) | ((y & 1) << 2) | (diagonal & 2) | ((y & 2) >> 1);
}

}  // namespace farplane::render
