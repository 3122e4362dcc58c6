#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "client/render/camera.hpp"
#include "client/render/canvas.hpp"
#include "client/view/sky/texture_span.hpp"

namespace farplane::view {

// A flat picture that is infinitely far away, such as a planet. It is baked once into texels. Painting divides for
// perspective at the ends of short spans, and steps linearly between them.
class Billboard {
public:
    struct Layout {
        Basis axes;          // forward points at its centre
        Angle radius;        // what one unit of the picture covers; above 0 and at most 60 degrees
        int texels_in_unit;  // at most 512
        Fixed half_width;    // in units, at most 4
        Fixed half_height;
        render::Blend blend;
    };

    // `picture` is given x and y in units from the centre, y up.
    Billboard(const Layout& layout, const std::function<Texel(Fixed, Fixed)>& picture);

    void paint(const render::Viewport& viewport, const render::Canvas& canvas) const;

private:
    [[nodiscard]] TexturePlace place_of(WideVec3 ray) const;

    Basis axes_;
    render::Blend blend_;
    render::Size half_;   // in texels
    std::int64_t focal_;  // texels from the eye to the picture
    int stride_;
    std::vector<Texel> texels_;
};

}  // namespace farplane::view
