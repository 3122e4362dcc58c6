#pragma once

#include "shared/pilot/mind.hpp"

namespace farplane {

// Turns a plan to fight the nearest enemy into one that plays for the objectives in sight, if there are any.
void play_objectives(Mind& mind, const Situation& at, Plan& plan);

}  // namespace farplane
