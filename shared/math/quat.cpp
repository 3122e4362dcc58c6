#include "shared/math/quat.hpp"

#include <array>

namespace farplane::inline math {
namespace {

using WideQuat = std::array<std::int64_t, 4>;

WideQuat widen(Quat q) { return {q.w.raw, q.x.raw, q.y.raw, q.z.raw}; }

// Scales to length 1. Each component may have up to 31 bits.
Quat scale_to_unit(const WideQuat& q) {
    std::uint64_t squares = 0;
    for (const std::int64_t c : q) squares += static_cast<std::uint64_t>(c * c);
    const std::int64_t length = square_root(squares);
    if (length == 0) return {};
    constexpr int reciprocal_bits = 62;
    const std::int64_t reciprocal = (std::int64_t{1} << reciprocal_bits) / length;
    const auto scaled = [&](std::size_t i) {
        return Unit::from_raw(shift_rounding(q[i] * reciprocal, reciprocal_bits - Unit::fraction_bits));
    };
    return {scaled(0), scaled(1), scaled(2), scaled(3)};
}

std::int64_t dot_raw(Quat a, Quat b) {
    const WideQuat u = widen(a);
    const WideQuat v = widen(b);
    return u[0] * v[0] + u[1] * v[1] + u[2] * v[2] + u[3] * v[3];
}

// The local axes with 30 fractional bits.
struct WideBasis {
    WideVec3 right;
    WideVec3 up;
    WideVec3 forward;
};

WideBasis wide_basis(Quat q) {
    const auto [w, x, y, z] = widen(q);
    const auto twice = [](std::int64_t products) { return shift_rounding(products, Unit::fraction_bits - 1); };
    constexpr std::int64_t one = Unit::one_raw;
    return {{one - twice(y * y + z * z), twice(x * y + w * z), twice(x * z - w * y)},
            {twice(x * y - w * z), one - twice(x * x + z * z), twice(y * z + w * x)},
            {twice(x * z + w * y), twice(y * z - w * x), one - twice(x * x + y * y)}};
}

Vec3 narrow_axis(WideVec3 axis) { return narrow(shift_rounding(axis, unit_extra_bits)); }

}  // namespace

Basis Basis::looking(Vec3 forward, Vec3 up) {
    const Vec3 n = forward == Vec3{} ? z_axis : unit(forward);
    const Vec3 side = unit(cross_raw(up, n));
    const Vec3 u = side == Vec3{} ? perpendicular(n) : side;
    return {u, unit(cross_raw(n, u)), n};
}

Quat Quat::about(Vec3 axis, Angle angle) {
    const Unit sine = sin(angle / 2);
    return normalised({cos(angle / 2), sine * axis.x, sine * axis.y, sine * axis.z});
}

Quat Quat::from_angles(EulerAngles angles) {
    const Quat roll{.w = cos(angles.roll / 2), .z = sin(angles.roll / 2)};
    const Quat pitch{.w = cos(angles.pitch / 2), .x = sin(angles.pitch / 2)};
    const Quat yaw{.w = cos(angles.yaw / 2), .y = sin(angles.yaw / 2)};
    return roll * pitch * yaw;
}

Quat Quat::from_basis(const Basis& basis) {
    // Each row is the quaternion times four times one of its components; the largest is the best conditioned.
    const auto [r, u, f] = basis;
    const std::array<std::array<Fixed, 4>, 4> rows{{
        {1_fx + r.x + u.y + f.z, u.z - f.y, f.x - r.z, r.y - u.x},
        {u.z - f.y, 1_fx + r.x - u.y - f.z, r.y + u.x, f.x + r.z},
        {f.x - r.z, r.y + u.x, 1_fx - r.x + u.y - f.z, u.z + f.y},
        {r.y - u.x, f.x + r.z, u.z + f.y, 1_fx - r.x - u.y + f.z},
    }};
    std::size_t best = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        if (rows[i][i] > rows[best][best]) best = i;
    }
    constexpr int factor_of_four_bits = 2;
    const auto component = [&](std::size_t i) {
        return std::int64_t{rows[best][i].raw} << (unit_extra_bits - factor_of_four_bits);
    };
    return scale_to_unit({component(0), component(1), component(2), component(3)});
}

Quat normalised(Quat q) { return scale_to_unit(widen(q)); }

Quat turned(Quat orientation, EulerAngles turn) {
    const Quat q = Quat::from_angles(turn) * orientation;
    // One Newton step toward 1/length is enough this close to 1.
    const Unit length_squared = Unit::from_raw(shift_rounding(dot_raw(q, q), Unit::fraction_bits));
    const Unit scale = Unit::one() + (Unit::one() - length_squared) / 2;
    return {q.w * scale, q.x * scale, q.y * scale, q.z * scale};
}

Quat nlerp(Quat from, Quat to, Fixed t) {
    // A quaternion and its negative are the same orientation. The nearer of the two gives the shorter arc.
    const std::int64_t side = dot_raw(from, to) < 0 ? -1 : 1;
    const WideQuat end = widen(to);
    WideQuat blend = widen(from);
    constexpr int headroom_bits = 2;  // Extrapolating makes components larger than 1.
    for (std::size_t i = 0; i < blend.size(); ++i) {
        const std::int64_t weighted = blend[i] * (1_fx - t).raw + end[i] * side * t.raw;
        blend[i] = weighted >> (Fixed::fraction_bits + headroom_bits);
    }
    return scale_to_unit(blend);
}

Angle angle_between(Quat a, Quat b) {
    const Quat turn = inverse(a) * b;
    // Only the ratio of these two matters, so the raw values are read as Fixed and lose no bits.
    const Fixed half_sine = length({{turn.x.raw}, {turn.y.raw}, {turn.z.raw}});
    const Fixed half_cosine{abs(turn.w).raw};
    const Angle half = atan2(half_sine, half_cosine);
    return std::min(half, 90_deg - Angle{1}) * 2;
}

Basis basis_of(Quat q) {
    const WideBasis basis = wide_basis(q);
    return {narrow_axis(basis.right), narrow_axis(basis.up), narrow_axis(basis.forward)};
}

Vec3 forward_of(Quat q) { return narrow_axis(wide_basis(q).forward); }

WideVec3 rotate_wide(Vec3 v, Quat q) {
    const auto [right, up, forward] = wide_basis(q);
    const auto [x, y, z] = widen(v);
    return shift_rounding(WideVec3{x * right.x + y * up.x + z * forward.x, x * right.y + y * up.y + z * forward.y,
                                   x * right.z + y * up.z + z * forward.z},
                          Unit::fraction_bits);
}

}  // namespace farplane::inline math
