#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "client/render/camera.hpp"
#include "client/render/canvas.hpp"

namespace farplane {

// A palette index with four fractional bits of shade, to dither. Zero is clear.
using Texel = std::uint16_t;

// The brightness is clamped to 0..1, and the result is never clear.
[[nodiscard]] constexpr Texel texel_of(Ramp ramp, Fixed brightness) {
    return static_cast<Texel>(palette_index(ramp, 0) * 16 + std::clamp((brightness * 240).round(), 1, 240));
}

// A picture hung infinitely far away, in true perspective.
class Billboard {
public:
    struct Layout {
        Basis axes;          // forward points at its centre
        Angle radius;        // what one unit of the picture covers; above 0 and at most 60 degrees
        int texels_in_unit;  // at most 512
        Fixed half_width;    // in units, at most 4
        Fixed half_height;
        Blend blend;
    };

    // `picture` is given x and y in units from the centre, y up.
    Billboard(const Layout& layout, const std::function<Texel(Fixed, Fixed)>& picture);

    void paint(const Viewport& viewport, const Canvas& canvas) const;

private:
    struct Place {
        std::int32_t column;  // both with 16 fractional bits
        std::int32_t row;
    };

    [[nodiscard]] Place place_of(WideVec3 ray) const;
    void paint_span(const Canvas& canvas, Point start, int length, Place from, Place to) const;

    Basis axes_;
    Blend blend_;
    Size half_;           // in texels
    std::int64_t focal_;  // texels from the eye to the picture
    int stride_;
    std::vector<Texel> texels_;
};

}  // namespace farplane
