#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Past this, the oldest mine makes way for a new one. So they never take the ids that missiles need.
inline constexpr int max_mines = 1024;

// Leaves a mine behind a ship whose pilot asks for one. It may have as many out as it can carry, and then loses its
// oldest.
void run_mine_layer(World& world, const Rules& rules, EntityId id, Ship& ship, WeaponId weapon_id);

// Arms a mine, which sets its `firing` flag, and sets it off when an enemy comes near. It goes when its time is up, or
// when its owner leaves the match or the team.
void run_mine(World& world, const Rules& rules, EntityId id, WorldObject& mine);

}  // namespace farplane::sim
