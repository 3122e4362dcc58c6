#pragma once

#include "shared/sim/world.hpp"

// The devices that stay where they are put, and keep their ids for the round: pickups and turrets.

namespace farplane {

void add_pickups(World& world, const Rules& rules);
void run_fixtures(World& world, const Rules& rules);

}  // namespace farplane
