#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Aims and fires the capital ships' turrets.
void run_turrets(World& world, const Rules& rules);

}  // namespace farplane::sim
