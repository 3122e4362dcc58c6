#pragma once

#include "client/view/motion.hpp"
#include "shared/math/quat.hpp"

namespace farplane {

// A camera's move to a goal that is itself moving. The farther it must go or turn, the longer it takes.
class Glide {
public:
    Glide(const Pose& from, const Pose& goal)
        : start_(from.position),
          turn_(from.orientation * inverse(goal.orientation)),
          duration_(0.6_fx + std::max(progress(distance(from.position, goal.position), 0_fx, 8000_fx) * 2,
                                      angle_between(from.orientation, goal.orientation).degrees() / 120)) {}

    [[nodiscard]] Pose advance(const Pose& goal, std::chrono::nanoseconds elapsed) {
        elapsed_ += elapsed;
        const Fixed share = smoothstep(progress(seconds(elapsed_), 0_fx, duration_));
        return {lerp(start_, goal.position, share), nlerp(turn_, {}, share) * goal.orientation};
    }

    [[nodiscard]] bool is_over() const { return seconds(elapsed_) >= duration_; }

private:
    Vec3 start_;
    Quat turn_;       // relative to the goal, so that the shorter way round cannot change midway
    Fixed duration_;  // in seconds
    std::chrono::nanoseconds elapsed_{};
};

}  // namespace farplane
