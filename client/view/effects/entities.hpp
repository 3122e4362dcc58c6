#pragma once

#include "client/view/effects/tracks.hpp"
#include "client/view/stage.hpp"

namespace farplane {

// Its mesh, and the light that goes with it: engines, wake, shield and sparks. With less `room` than 1, that light is
// fainter, and its detail ends nearer.
void show_entity(ViewStage& stage, const Track& track, Moment now, Fixed room = 1_fx);

// The thrust is 1 at full throttle, and about 2 at most.
void show_flame(ViewStage& stage, const Pose& pose, const Engine& engine, Ramp ramp, Fixed thrust);

}  // namespace farplane
