#pragma once

#include "shared/pilot/mind.hpp"

namespace farplane {

// Forgets the last life, and takes a part for this one.
void begin_life(Mind& mind, const Situation& at);

// Makes a new plan from a Sight of its surroundings.
void think(Mind& mind, const Situation& at);

}  // namespace farplane
