#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// A support ship supplies the team mates around it once in this time. No ship is supplied more often, by however many.
inline constexpr Ticks supply_period = std::chrono::seconds(2);

// Each supply mends some hull, and hands over one missile or mine and one flare.
void run_supply(World& world, const Rules& rules);

}  // namespace farplane::sim
