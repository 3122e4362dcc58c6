#pragma once

#include "shared/sim/combat/shots.hpp"

namespace farplane::sim {

// Explodes a missile or a mine, and removes it. The impact's victim takes all of the damage. Ships nearby take a share
// that falls with distance, unless terrain shelters them.
void detonate(World& world, const Rules& rules, EntityId id, const WorldObject& warhead, const Impact& impact);

}  // namespace farplane::sim
