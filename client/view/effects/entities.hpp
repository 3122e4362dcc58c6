#pragma once

#include "client/view/effects/tracks.hpp"
#include "client/view/stage.hpp"

namespace farplane {

// Its mesh, and the light that goes with it: engines, wake, shield and sparks.
void show_entity(Stage& stage, const Track& track, Moment now);

// The mesh alone. Not for a flare, which has none.
[[nodiscard]] Object body_of(const Stage& stage, const Contact& contact);

}  // namespace farplane
