#pragma once

#include <array>
#include <string_view>

#include "shared/mesh/ramp.hpp"

namespace farplane::mesh {

// In the order of the values.
inline constexpr std::array<std::string_view, ramp_count> ramp_names{
    "grey", "steel",  "sand",  "red",  "fire", "yellow", "green", "cyan",
    "blue", "violet", "olive", "rust", "rock", "nebula", "haze",  "planet"};

// A ramp runs from black at shade 0, through `body` at `body_shade`, to `highlight` at shade 15.
struct RampColours {
    Rgb body;
    Rgb highlight;
};

inline constexpr int body_shade = 10;

[[nodiscard]] RampColours standard_colours(Ramp ramp);

// The ramp closest in hue and saturation, among those that no arena recolours. Lighting supplies the brightness.
[[nodiscard]] Ramp nearest_ramp(Rgb colour);

}  // namespace farplane::mesh
