#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Bounces ships off each other and off the hard points of capital ships.
void collide_ships(World& world, const Rules& rules, const TaskRunner& tasks);

// The damage of running into something that does not move.
[[nodiscard]] Fixed impact_damage(const CollisionTuning& tuning, Fixed speed);

}  // namespace farplane::sim
