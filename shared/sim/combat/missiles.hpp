#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Each ship's lock, launch, mine and flare.
void run_launchers(World& world, const Rules& rules, const TaskRunner& tasks);

// Flies missiles and flares, warns the ships that missiles home on, and sets off mines.
void move_missiles(World& world, const Rules& rules, const TaskRunner& tasks);

}  // namespace farplane::sim
