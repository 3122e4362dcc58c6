#pragma once

#include "shared/sight/sight.hpp"

// Each gives EntityId::none where there is nothing to choose, as for a Sight with no own ship. A hard point
// that cannot be hurt is passed over, except as an objective.

namespace farplane::view {

// Whether it is an enemy's, and of a kind that can be targeted.
[[nodiscard]] bool is_hostile(const sight::Contact& contact, Team own_team);

[[nodiscard]] EntityId nearest_target(const sight::Sight& sight);

// The next hostile farther away than `current`, and after the farthest the nearest.
[[nodiscard]] EntityId next_target(const sight::Sight& sight, EntityId current);

// The hostile at the smallest angle from the nose, within 30 degrees.
[[nodiscard]] EntityId crosshair_target(const sight::Sight& sight);

// Whoever last did damage to the own ship, while they are in sight.
[[nodiscard]] EntityId attacking_target(const sight::Sight& sight);

// The next of the objectives that are things, such as a generator or a beacon. The ship's own order comes first, then
// its other objectives, and each kind goes from near to far.
[[nodiscard]] EntityId next_objective_target(const sight::Sight& sight, EntityId current);

// The team mate in the crosshair, unless `current` is already a team mate. Otherwise the next, with the own wing first.
[[nodiscard]] EntityId next_ally_target(const sight::Sight& sight, EntityId current);

// For a spectator: the ship after or before `current` by id, wrapping round.
[[nodiscard]] EntityId next_ship(const sight::Sight& sight, EntityId current);
[[nodiscard]] EntityId previous_ship(const sight::Sight& sight, EntityId current);

}  // namespace farplane::view
