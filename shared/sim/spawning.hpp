#pragma once

#include "shared/sim/world.hpp"

namespace farplane {

inline constexpr Ticks spawn_protection = std::chrono::seconds(3);

// Counts down the dead and the protected, and brings back those whose time has come.
void spawn_ships(World& world, const Rules& rules);

}  // namespace farplane
