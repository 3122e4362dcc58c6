#pragma once

#include "shared/mesh/ramp.hpp"

namespace farplane {

// A ramp runs from black at shade 0, through `body` at `body_shade`, to `highlight` at shade 15.
struct RampColours {
    Rgb body;
    Rgb highlight;
};

inline constexpr int body_shade = 10;

[[nodiscard]] RampColours standard_colours(Ramp ramp);

// The ramp closest in hue and saturation, among those that no arena recolours. Lighting supplies the brightness.
[[nodiscard]] Ramp nearest_ramp(Rgb colour);

}  // namespace farplane
