#pragma once

#include "shared/pilot/pilot_state.hpp"

namespace farplane::pilot {

// Changes a plan to obey a wing mate's call. Without one, and in a mode without objectives, it keeps the fight close to
// a person who leads the wing.
void fly_with_wing(const Situation& at, Plan& plan);

// Holds a place in a formation.
[[nodiscard]] Course formation_course(const PilotState& state, const Situation& at, const FormationSlot& slot);

// Asks a wing that has a person in it for cover, once things look bad.
void consider_calling(PilotState& state, const Situation& at, bool under_fire);

}  // namespace farplane::pilot
