#pragma once

#include "shared/pilot/pilot_state.hpp"

namespace farplane::pilot {

// Forgets the last life, and chooses whether to attack or to guard in this one.
void begin_life(PilotState& state, const Situation& at);

// Makes a new plan from a Sight of its surroundings.
void think(PilotState& state, const Situation& at);

}  // namespace farplane::pilot
