#pragma once

#include "client/view/effects/entity_in_view.hpp"

// What things in flight leave behind them: flames, trails and embers.

namespace farplane::view {

// A ship's flames and trails. With distance they become one glow and one trail, and at last a point of light.
void add_exhaust(const EntityInView& seen, mesh::Ramp ramp);

void add_missile_flame(const EntityInView& seen);
void add_flare_flame(const EntityInView& seen);

// Of a ship whose hull is critical.
void add_embers(const EntityInView& seen);

}  // namespace farplane::view
