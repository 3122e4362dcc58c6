#pragma once

#include <compare>
#include <cstdint>

#include "shared/math/fixed.hpp"

namespace farplane::inline math {

// A binary angle: 2^32 is a full turn, so it wraps by itself. Scaling and ordering read it as -180 to +180 degrees.
struct Angle {
    std::uint32_t raw = 0;

    [[nodiscard]] static constexpr Angle from_raw(std::int64_t raw) { return {static_cast<std::uint32_t>(raw)}; }
    [[nodiscard]] static constexpr Angle from_degrees(Fixed degrees) {
        return from_raw(std::int64_t{degrees.raw} * Fixed::one_raw / 360);
    }

    [[nodiscard]] constexpr std::int32_t signed_raw() const { return static_cast<std::int32_t>(raw); }
    [[nodiscard]] constexpr Fixed degrees() const {
        return Fixed::from_raw(shift_rounding(std::int64_t{signed_raw()} * 360, Fixed::fraction_bits));
    }

    friend constexpr bool operator==(Angle, Angle) = default;
    friend constexpr auto operator<=>(Angle a, Angle b) { return a.signed_raw() <=> b.signed_raw(); }
    friend constexpr Angle operator-(Angle a) { return {0 - a.raw}; }
    friend constexpr Angle operator+(Angle a, Angle b) { return {a.raw + b.raw}; }
    friend constexpr Angle operator-(Angle a, Angle b) { return {a.raw - b.raw}; }
    friend constexpr Angle operator*(Angle a, std::int32_t n) { return from_raw(std::int64_t{a.signed_raw()} * n); }
    friend constexpr Angle operator/(Angle a, std::int32_t n) { return from_raw(std::int64_t{a.signed_raw()} / n); }
    friend constexpr Angle operator*(Angle a, Fixed factor) {
        return from_raw(shift_rounding(std::int64_t{a.signed_raw()} * factor.raw, Fixed::fraction_bits));
    }

    constexpr Angle& operator+=(Angle other) { return *this = *this + other; }
    constexpr Angle& operator-=(Angle other) { return *this = *this - other; }
};

consteval Angle operator""_deg(long double value) {
    return Angle::from_degrees(Fixed::from_double(static_cast<double>(value)));
}
consteval Angle operator""_deg(unsigned long long value) {
    return Angle::from_degrees(Fixed::from_int(static_cast<std::int32_t>(value)));
}

// Applied in the order roll (about z), pitch (about x), yaw (about y).
struct EulerAngles {
    Angle pitch;
    Angle yaw;
    Angle roll;

    friend constexpr bool operator==(EulerAngles, EulerAngles) = default;
};

[[nodiscard]] Unit sin(Angle angle);
[[nodiscard]] Unit cos(Angle angle);

// atan2(0, 0) is 0.
[[nodiscard]] Angle atan2(Fixed y, Fixed x);

// The cosine is clamped to -1..1. The result stops one step short of 180 degrees, so that it orders as positive.
[[nodiscard]] Angle acos(Fixed cosine);

}  // namespace farplane::inline math
