#pragma once

#include "shared/math/quat.hpp"
#include "shared/sim/ids.hpp"

namespace farplane::view {

// What a camera rig gives for one frame: where the camera is, and whom it is on.
struct CameraState {
    Pose pose;
    Vec3 velocity;  // streaks the dust
    EntityId subject = EntityId::none;
    bool in_cockpit = false;  // the subject's
    Angle extra_field_of_view;
};

}  // namespace farplane::view
