#include "client/view/camera/framing.hpp"

#include "shared/sim/physics/flight.hpp"

namespace farplane::view {
namespace {

constexpr struct FramingStyle {
    Fixed blocked_arm_share = 0.85_fx;  // of the way to the obstacle that blocks it
    Fixed shortest_arm_share = 0.1_fx;  // of its full length

    Vec3 shoulder_offset{1.2_fx, 0.75_fx, -3.1_fx};  // in the subject's radii
    EulerAngles shoulder_turn{.pitch = 3_deg, .yaw = -5_deg};

    Vec3 overview_place{0_fx, 0.3_fx, -0.9_fx};  // in the arena's radii
} framing_style;

}  // namespace

Vec3 spring_arm(const Obstacles& obstacles, Vec3 anchor, Vec3 offset) {
    const Vec3 wanted = clamped(anchor + offset, sim::world_box);
    const std::optional<Fixed> hit = obstacles.trace(anchor, wanted);
    if (!hit) return obstacles.outside(wanted);
    const Fixed share = std::max(*hit * framing_style.blocked_arm_share, framing_style.shortest_arm_share);
    return obstacles.outside(lerp(anchor, wanted, share));
}

Pose over_shoulder(const Obstacles& obstacles, const Sphere& subject, Quat heading) {
    const Vec3 offset = rotate(framing_style.shoulder_offset * subject.radius, heading);
    return {spring_arm(obstacles, subject.centre, offset), turned(heading, framing_style.shoulder_turn)};
}

Pose overview(const sim::Rules& rules) {
    const Vec3 eye = framing_style.overview_place * std::min(rules.radius, sim::world_limit);
    return {eye, Quat::looking(-eye)};
}

}  // namespace farplane::view
