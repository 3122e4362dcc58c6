#pragma once

#include <compare>
#include <cstdint>

#include "shared/math/integer.hpp"

namespace farplane::inline math {

// A signed 32-bit number with Bits fractional bits. Sums and products must fit; quotients saturate.
template <int Bits>
struct FixedPoint {
    static constexpr int fraction_bits = Bits;
    static constexpr std::int32_t one_raw = std::int32_t{1} << Bits;

    std::int32_t raw = 0;

    [[nodiscard]] static constexpr FixedPoint from_raw(std::int64_t raw) { return {static_cast<std::int32_t>(raw)}; }
    [[nodiscard]] static constexpr FixedPoint from_int(std::int32_t whole) { return {whole * one_raw}; }
    [[nodiscard]] static constexpr FixedPoint one() { return {one_raw}; }

    // Rounds toward zero. Division by zero gives the largest value of the numerator's sign, and 0/0 is 0.
    // The numerator must be below 2^(63 - Bits).
    [[nodiscard]] static constexpr FixedPoint ratio(std::int64_t numerator, std::int64_t denominator) {
        if (denominator == 0) return {saturate(std::int64_t{saturate(numerator)} << 32)};
        return {saturate(numerator * one_raw / denominator)};
    }

    // For files, statistics, sound and tests only. The value must be in range.
    [[nodiscard]] static constexpr FixedPoint from_double(double value) {
        return {static_cast<std::int32_t>(value * one_raw + (value < 0 ? -0.5 : 0.5))};
    }
    [[nodiscard]] constexpr double to_double() const { return static_cast<double>(raw) / one_raw; }

    [[nodiscard]] constexpr std::int32_t floor() const { return raw >> Bits; }
    [[nodiscard]] constexpr std::int32_t round() const {
        return static_cast<std::int32_t>(shift_rounding<std::int64_t>(raw, Bits));
    }

    friend constexpr auto operator<=>(FixedPoint, FixedPoint) = default;
    friend constexpr FixedPoint operator-(FixedPoint a) { return {-a.raw}; }
    friend constexpr FixedPoint operator+(FixedPoint a, FixedPoint b) { return {a.raw + b.raw}; }
    friend constexpr FixedPoint operator-(FixedPoint a, FixedPoint b) { return {a.raw - b.raw}; }
    friend constexpr FixedPoint operator*(FixedPoint a, std::int32_t n) { return {a.raw * n}; }
    friend constexpr FixedPoint operator/(FixedPoint a, FixedPoint b) { return ratio(a.raw, b.raw); }
    friend constexpr FixedPoint operator/(FixedPoint a, std::int32_t n) {
        return n == 0 ? ratio(a.raw, 0) : FixedPoint{a.raw / n};
    }

    // Rounds to nearest, and keeps the left operand's format.
    template <int OtherBits>
    friend constexpr FixedPoint operator*(FixedPoint a, FixedPoint<OtherBits> b) {
        return from_raw(shift_rounding(std::int64_t{a.raw} * b.raw, OtherBits));
    }

    constexpr FixedPoint& operator+=(FixedPoint other) { return *this = *this + other; }
    constexpr FixedPoint& operator-=(FixedPoint other) { return *this = *this - other; }
};

// 16.16: lengths, speeds and most else.
using Fixed = FixedPoint<16>;
// 2.30: sines and quaternion components, which 16 fractional bits would let drift.
using Unit = FixedPoint<30>;

consteval Fixed operator""_fx(long double value) { return Fixed::from_double(static_cast<double>(value)); }
consteval Fixed operator""_fx(unsigned long long value) { return Fixed::from_int(static_cast<std::int32_t>(value)); }

inline constexpr int unit_extra_bits = Unit::fraction_bits - Fixed::fraction_bits;

[[nodiscard]] constexpr Fixed to_fixed(Unit value) {
    return Fixed::from_raw(shift_rounding<std::int64_t>(value.raw, unit_extra_bits));
}

// The value must lie strictly between -2 and 2.
[[nodiscard]] constexpr Unit to_unit(Fixed value) { return {value.raw * (1 << unit_extra_bits)}; }

template <int Bits>
[[nodiscard]] constexpr FixedPoint<Bits> abs(FixedPoint<Bits> value) {
    return value.raw < 0 ? -value : value;
}

// Rounds down; 0 for a negative value.
template <int Bits>
[[nodiscard]] FixedPoint<Bits> sqrt(FixedPoint<Bits> value) {
    if (value.raw <= 0) return {};
    return FixedPoint<Bits>::from_raw(square_root(static_cast<std::uint64_t>(value.raw) << Bits));
}

template <int Bits>
[[nodiscard]] constexpr FixedPoint<Bits> lerp(FixedPoint<Bits> from, FixedPoint<Bits> to, Fixed t) {
    const std::int64_t span = std::int64_t{to.raw} - from.raw;
    return FixedPoint<Bits>::from_raw(from.raw + shift_rounding(span * t.raw, Fixed::fraction_bits));
}

// Moves toward a goal by at most `step`.
[[nodiscard]] constexpr Fixed approach(Fixed value, Fixed goal, Fixed step) {
    return value + std::clamp(goal - value, -step, step);
}

}  // namespace farplane::inline math
