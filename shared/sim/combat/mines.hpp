#pragma once

#include <span>

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Past this, the oldest mine makes way for a new one. So they never take the ids that missiles need.
inline constexpr int max_mines = 1024;

// Whether its pilot asks for one, and may have it.
[[nodiscard]] bool wants_to_lay_mine(const World& world, const Ship& ship);

// Leaves a mine behind each of those ships. Each may have as many out as it can carry, and then loses its
// oldest.
void lay_mines(World& world, const Rules& rules, std::span<const EntityId> layers);

// Arms a mine, which sets its `firing` flag, and sets it off when an enemy comes near. It goes when its time is up, or
// when its owner leaves the match or the team.
void run_mine(World& world, const Rules& rules, EntityId id, WorldObject& mine);

}  // namespace farplane::sim
