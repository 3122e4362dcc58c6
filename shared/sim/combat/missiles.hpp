#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Each ship's lock, launch and flare.
void run_launchers(World& world, const Rules& rules);

// Flies missiles and flares, and warns the ships that missiles home on.
void move_missiles(World& world, const Rules& rules);

}  // namespace farplane::sim
