#pragma once

#include "client/view/easing.hpp"
#include "client/view/hulls/fracture.hpp"
#include "client/view/scene_builder.hpp"

namespace farplane::view {

// A glow, and puffs of flame that jet from a breach and cool to smoke. The breach is in the space of a hull with that
// pose, and the strength is from 0 to 1. It keeps no state: each puff is worked out from the time.
void add_fire(SceneBuilder& builder, const Breach& breach, const Pose& pose, Fixed strength, ViewTime now);

}  // namespace farplane::view
