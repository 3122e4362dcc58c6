#pragma once

#include <optional>

#include "shared/sim/world.hpp"

namespace farplane::sim {

// How long a ship must have gone without firing or being hurt before its wing can spawn beside it.
inline constexpr Ticks calm_after_combat = std::chrono::seconds(5);

// Alive and calm, with no beacon, and with no missile locking or homing on it.
[[nodiscard]] bool is_out_of_combat(const World& world, const Ship& ship);

// A place just behind a wing mate who is out of combat. It is for a pilot who has chosen that, for a person's first
// life, and for the fillers of a wing that a person leads. Nothing for any other ship, or if there is no such place.
[[nodiscard]] std::optional<Pose> place_beside_mate(World& world, const Rules& rules, const Ship& ship);

}  // namespace farplane::sim
