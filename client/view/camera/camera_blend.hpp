#pragma once

#include <chrono>

#include "shared/math/quat.hpp"

namespace farplane::view {

// A camera's smooth move to a goal that is itself moving. The farther it must go or turn, the longer it takes.
class CameraBlend {
public:
    CameraBlend(const Pose& from, const Pose& goal);

    [[nodiscard]] Pose advance(const Pose& goal, std::chrono::nanoseconds elapsed);
    [[nodiscard]] bool is_over() const;

private:
    Vec3 start_;
    Quat turn_;       // relative to the goal, so that the shorter way round cannot change midway
    Fixed duration_;  // in seconds
    std::chrono::nanoseconds elapsed_{};
};

}  // namespace farplane::view
