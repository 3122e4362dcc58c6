#include "shared/math/random.hpp"

namespace farplane::inline math {

Vec3 Random::in_cube(Fixed half_side) {
    // A braced list is evaluated in order, which function arguments are not.
    return {between(-half_side, half_side), between(-half_side, half_side), between(-half_side, half_side)};
}

Vec3 Random::in_ball(Fixed radius) {
    while (true) {
        const Vec3 point = in_cube(radius);
        if (within(point, {}, radius)) return point;
    }
}

Vec3 Random::direction() {
    constexpr Fixed radius = 1024_fx;  // Large, so that rounding favours no direction.
    while (true) {
        const Vec3 point = in_ball(radius);
        if (point != Vec3{}) return unit(point);
    }
}

Quat Random::orientation() {
    const Vec3 forward = direction();
    return Quat::looking(forward, direction());
}

}  // namespace farplane::inline math
