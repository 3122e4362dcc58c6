#pragma once

#include <chrono>

#include "client/view/camera/obstacles.hpp"
#include "shared/math/quat.hpp"

namespace farplane::view {

// A camera's smooth move to a goal that is itself moving. The farther it must go or turn, the longer it takes.
// Its path bows out round any obstacle in the way.
class CameraBlend {
public:
    CameraBlend(const Obstacles& obstacles, const Pose& from, const Pose& goal, Vec3 goal_velocity);

    [[nodiscard]] Pose advance(const Pose& goal, std::chrono::nanoseconds elapsed);
    [[nodiscard]] bool is_over() const;

private:
    Vec3 start_;
    Quat turn_;       // relative to the goal, so that the shorter way round cannot change midway
    Fixed duration_;  // in seconds
    Vec3 bow_;        // from the straight line to the path, halfway along
    std::chrono::nanoseconds elapsed_{};
};

}  // namespace farplane::view
