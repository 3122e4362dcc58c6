#pragma once

#include "shared/math/vec3.hpp"

namespace farplane::inline math {

// The points p where dot(normal, p) equals `distance`. The normal has length 1.
struct Plane {
    Vec3 normal;
    Fixed distance;

    [[nodiscard]] static constexpr Plane through(Vec3 point, Vec3 normal) { return {normal, dot(normal, point)}; }

    // The normal is along (b - a) x (c - a).
    [[nodiscard]] static Plane through(Vec3 a, Vec3 b, Vec3 c) { return through(a, unit(cross_raw(b - a, c - a))); }
};

// How far a point lies on the normal's side, with 16 fractional bits.
[[nodiscard]] constexpr std::int64_t height_above_raw(const Plane& plane, WideVec3 point) {
    const WideVec3 n = widen(plane.normal);
    return shift_rounding(n.x * point.x + n.y * point.y + n.z * point.z, Fixed::fraction_bits) - plane.distance.raw;
}

}  // namespace farplane::inline math
