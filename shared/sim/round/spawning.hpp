#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Counts down each ship's wait to respawn or its spawn protection, and spawns those whose wait is over.
void spawn_ships(World& world, const Rules& rules, const TaskRunner& tasks);

}  // namespace farplane::sim
