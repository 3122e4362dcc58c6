#pragma once

#include "client/view/sky/billboard.hpp"
#include "shared/sim/data/sky.hpp"

namespace farplane::view {

// Lit by the sky's sun. One with rings is a banded giant, and one without has seas and clouds. Its radius is above 0.
[[nodiscard]] Billboard make_planet(const sim::Sky& sky);

// The disc, corona and rays, as added light.
[[nodiscard]] Billboard make_sun(const sim::Sky& sky);

}  // namespace farplane::view
