#pragma once

#include "client/view/camera/obstacles.hpp"
#include "shared/math/quat.hpp"
#include "shared/sim/round/rules.hpp"

// Ways to place a camera that several rigs share.

namespace farplane::view {

// The end of an arm that reaches `offset` from an anchor. The arm shortens to stay inside the world, and to keep
// an obstacle from hiding the anchor. Its end is never inside one.
[[nodiscard]] Vec3 spring_arm(const Obstacles& obstacles, Vec3 anchor, Vec3 offset);

// Behind the subject and a little to its side, looking past it along `heading`.
[[nodiscard]] Pose over_shoulder(const Obstacles& obstacles, const Sphere& subject, Quat heading);

// Across the whole arena, for when there is nothing to follow.
[[nodiscard]] Pose overview(const sim::Rules& rules);

}  // namespace farplane::view
