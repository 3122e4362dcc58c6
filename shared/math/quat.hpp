#pragma once

#include "shared/math/angle.hpp"
#include "shared/math/vec3.hpp"

namespace farplane::inline math {

// The local axes of an orientation, in world space.
struct Basis {
    Vec3 right = x_axis;
    Vec3 up = y_axis;
    Vec3 forward = z_axis;

    // The U, V, N basis: U = unit(up x N) and V = N x U. Any `up` will do where it is parallel to `forward`, and a
    // zero `forward` looks along +z.
    [[nodiscard]] static Basis looking(Vec3 forward, Vec3 up = y_axis);
};

// An orientation: the rotation from local space to world space. Always of length 1, or very nearly.
struct Quat {
    Unit w = Unit::one();
    Unit x;
    Unit y;
    Unit z;

    // The axis has length 1.
    [[nodiscard]] static Quat about(Vec3 axis, Angle angle);
    [[nodiscard]] static Quat from_angles(EulerAngles angles);
    [[nodiscard]] static Quat from_basis(const Basis& basis);
    [[nodiscard]] static Quat looking(Vec3 forward, Vec3 up = y_axis) {
        return from_basis(Basis::looking(forward, up));
    }

    friend constexpr bool operator==(Quat, Quat) = default;
};

// Like a matrix product, it applies left to right: `turn * orientation` turns about the local axes.
[[nodiscard]] constexpr Quat operator*(Quat first, Quat second) {
    const auto product = [](Unit a, Unit b) { return std::int64_t{a.raw} * b.raw; };
    const auto sum = [](std::int64_t raw) { return Unit::from_raw(shift_rounding(raw, Unit::fraction_bits)); };
    const Quat a = second;
    const Quat b = first;
    return {sum(product(a.w, b.w) - product(a.x, b.x) - product(a.y, b.y) - product(a.z, b.z)),
            sum(product(a.w, b.x) + product(a.x, b.w) + product(a.y, b.z) - product(a.z, b.y)),
            sum(product(a.w, b.y) - product(a.x, b.z) + product(a.y, b.w) + product(a.z, b.x)),
            sum(product(a.w, b.z) + product(a.x, b.y) - product(a.y, b.x) + product(a.z, b.w))};
}

[[nodiscard]] constexpr Quat inverse(Quat q) { return {q.w, -q.x, -q.y, -q.z}; }

// Scales any four components to length 1. Zero becomes no rotation.
[[nodiscard]] Quat normalised(Quat q);

// Turns about the local axes, and removes the drift in length that repeated turning would build up.
[[nodiscard]] Quat turned(Quat orientation, EulerAngles turn);

// Blends along the shorter arc. `t` may run from -1 to 4, to extrapolate.
[[nodiscard]] Quat nlerp(Quat from, Quat to, Fixed t);

// The smallest rotation between two orientations, from 0 to just under 180 degrees.
[[nodiscard]] Angle angle_between(Quat a, Quat b);

[[nodiscard]] Basis basis_of(Quat q);
[[nodiscard]] Vec3 forward_of(Quat q);

// Local space to world space, and back. The Vec3 forms saturate past 32,768.
[[nodiscard]] WideVec3 rotate_wide(Vec3 v, Quat q);
[[nodiscard]] inline Vec3 rotate(Vec3 v, Quat q) { return narrow(rotate_wide(v, q)); }
[[nodiscard]] inline Vec3 unrotate(Vec3 v, Quat q) { return rotate(v, inverse(q)); }

struct Pose {
    Vec3 position;
    Quat orientation;

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

[[nodiscard]] inline Vec3 to_world(Vec3 local, const Pose& pose) {
    return pose.position + rotate(local, pose.orientation);
}
[[nodiscard]] inline Vec3 to_local(Vec3 point, const Pose& pose) {
    return unrotate(point - pose.position, pose.orientation);
}

}  // namespace farplane::inline math
