#include "client/view/camera/vantage.hpp"

#include "shared/sim/flight.hpp"

namespace farplane {

Vec3 clear_place(const Terrain& terrain, Vec3 anchor, Vec3 offset) {
    const Vec3 wanted = clamped(anchor + offset, world_box);
    const std::optional<Hit> hit = terrain.trace(anchor, wanted);
    return hit ? lerp(anchor, wanted, std::max(hit->fraction * 0.85_fx, 0.1_fx)) : wanted;
}

Pose over_shoulder(const Terrain& terrain, const Sphere& subject, Quat heading) {
    constexpr Vec3 radii_away{1.2_fx, 0.75_fx, -3.1_fx};
    return {clear_place(terrain, subject.centre, rotate(radii_away * subject.radius, heading)),
            turned(heading, {.pitch = 3_deg, .yaw = -5_deg})};
}

Pose overview(const Rules& rules) {
    const Vec3 eye = Vec3{0_fx, 0.3_fx, -0.9_fx} * std::min(rules.radius, world_limit);
    return {eye, Quat::looking(-eye)};
}

}  // namespace farplane
