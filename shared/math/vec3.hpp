#pragma once

#include <cstdint>

#include "shared/math/fixed.hpp"

namespace farplane::inline math {

// Left-handed: x right, y up, z forward. The difference of any two points of the world fits.
struct Vec3 {
    Fixed x;
    Fixed y;
    Fixed z;

    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 v, Fixed s) { return {v.x * s, v.y * s, v.z * s}; }
    friend constexpr Vec3 operator*(Vec3 v, std::int32_t n) { return {v.x * n, v.y * n, v.z * n}; }
    friend constexpr Vec3 operator/(Vec3 v, Fixed s) { return {v.x / s, v.y / s, v.z / s}; }
    friend constexpr Vec3 operator/(Vec3 v, std::int32_t n) { return {v.x / n, v.y / n, v.z / n}; }

    constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }
    constexpr Vec3& operator-=(Vec3 other) { return *this = *this - other; }
};

inline constexpr Vec3 x_axis{1_fx, {}, {}};
inline constexpr Vec3 y_axis{{}, 1_fx, {}};
inline constexpr Vec3 z_axis{{}, {}, 1_fx};

// Raw components in 64 bits, for what outgrows a Vec3: a rotated difference (up to 55,426) or a cross product.
struct WideVec3 {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;

    friend constexpr bool operator==(WideVec3, WideVec3) = default;
    friend constexpr WideVec3 operator+(WideVec3 a, WideVec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr WideVec3 operator-(WideVec3 a, WideVec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
};

[[nodiscard]] constexpr WideVec3 widen(Vec3 v) { return {v.x.raw, v.y.raw, v.z.raw}; }

// Each component saturates.
[[nodiscard]] constexpr Vec3 narrow(WideVec3 v) { return {{saturate(v.x)}, {saturate(v.y)}, {saturate(v.z)}}; }

[[nodiscard]] constexpr WideVec3 shift_rounding(WideVec3 v, int bits) {
    return {shift_rounding(v.x, bits), shift_rounding(v.y, bits), shift_rounding(v.z, bits)};
}

// 32 fractional bits. The product of the two lengths must be below 2^31.
[[nodiscard]] constexpr std::int64_t dot_raw(Vec3 a, Vec3 b) {
    return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.y.raw} * b.y.raw + std::int64_t{a.z.raw} * b.z.raw;
}

// Saturates, so its sign is right even where a far point lies along a direction.
[[nodiscard]] constexpr Fixed dot(Vec3 a, Vec3 b) {
    return {saturate(shift_rounding(dot_raw(a, b), Fixed::fraction_bits))};
}

// 32 fractional bits; exact for any two differences in the world.
[[nodiscard]] constexpr WideVec3 cross_raw(Vec3 a, Vec3 b) {
    const WideVec3 u = widen(a);
    const WideVec3 v = widen(b);
    return {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return narrow(shift_rounding(cross_raw(a, b), Fixed::fraction_bits));
}

// 32 fractional bits, to compare with length_squared_raw.
[[nodiscard]] constexpr std::uint64_t squared_raw(Fixed value) {
    return static_cast<std::uint64_t>(std::int64_t{value.raw} * value.raw);
}

// Unsigned: three squared 32000-unit differences overflow int64.
[[nodiscard]] constexpr std::uint64_t length_squared_raw(Vec3 v) {
    return squared_raw(v.x) + squared_raw(v.y) + squared_raw(v.z);
}

[[nodiscard]] constexpr bool within(Vec3 a, Vec3 b, Fixed range) {
    return length_squared_raw(a - b) <= squared_raw(range);
}

// 16 fractional bits; holds the world's diagonal.
[[nodiscard]] inline std::int64_t length_raw(Vec3 v) { return square_root(length_squared_raw(v)); }

// Saturates at 32,768.
[[nodiscard]] inline Fixed length(Vec3 v) { return {saturate(length_raw(v))}; }
[[nodiscard]] inline Fixed distance(Vec3 a, Vec3 b) { return length(a - b); }

// The direction of a vector of any scale, to full precision. Zero stays zero.
[[nodiscard]] Vec3 unit(WideVec3 v);
[[nodiscard]] inline Vec3 unit(Vec3 v) { return unit(widen(v)); }

// Some unit vector at right angles to a non-zero one.
[[nodiscard]] Vec3 perpendicular(Vec3 v);

// Shortens a vector that is longer than `limit`.
[[nodiscard]] inline Vec3 limit_length(Vec3 v, Fixed limit) {
    return length_squared_raw(v) <= squared_raw(limit) ? v : unit(v) * limit;
}

[[nodiscard]] constexpr Vec3 lerp(Vec3 from, Vec3 to, Fixed t) {
    return {lerp(from.x, to.x, t), lerp(from.y, to.y, t), lerp(from.z, to.z, t)};
}

struct Sphere {
    Vec3 centre;
    Fixed radius;

    friend constexpr bool operator==(const Sphere&, const Sphere&) = default;
};

}  // namespace farplane::inline math
