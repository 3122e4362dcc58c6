#pragma once

#include "shared/pilot/pilot_state.hpp"

namespace farplane::pilot {

// Whether the ship carries mines, and an enemy is about to fly through where it is now.
[[nodiscard]] bool would_mine_a_pursuer(const Situation& at);

// Remembers the enemy's mines nearby, from a Sight of the surroundings.
void note_mines(PilotState& state, const Situation& at);

// Bends the course around the first of them that is in the way.
void avoid_mines(const PilotState& state, const Situation& at, Course& course);

}  // namespace farplane::pilot
