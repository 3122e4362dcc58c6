#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Lets the mode judge this tick, and moves from one phase to the next.
void run_round(World& world, const Rules& rules);

// For a mode to call: the round goes to whoever leads. It does nothing unless the round is being played.
void decide_round(World& world, const Rules& rules, Ending ending);

}  // namespace farplane::sim
