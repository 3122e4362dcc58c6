#pragma once

#include "shared/pilot/pilot_state.hpp"

namespace farplane::pilot {

// Whether either of the guns that it carries repairs.
[[nodiscard]] bool can_repair(const sim::Content& content, const sim::ShipStatus& status);

// If the ship has a weapon that repairs, this makes a damaged ally its target, unless the plan is more pressing.
void look_after_allies(const PilotState& state, const Situation& at, Plan& plan);

}  // namespace farplane::pilot
