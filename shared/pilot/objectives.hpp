#pragma once

#include "shared/pilot/pilot_state.hpp"

namespace farplane::pilot {

// Turns a plan to fight the nearest enemy into one that plays for an objective, if the mode has given it any.
void play_objectives(PilotState& state, const Situation& at, Plan& plan);

}  // namespace farplane::pilot
