#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Destroys a live ship or hard point, whatever protects it, with the events that any other destruction has. A ship's
// recent attacker gets the kill. It does nothing once the round is decided.
void destroy(World& world, const Rules& rules, EntityId id);

}  // namespace farplane::sim
