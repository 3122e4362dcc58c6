#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// At the arena's sites, where they come back after being taken.
void add_pickups(World& world, const Rules& rules);

// Hands pickups to the ships that touch them, and leaves salvage where some of this tick's kills were.
void run_pickups(World& world, const Rules& rules);

}  // namespace farplane::sim
