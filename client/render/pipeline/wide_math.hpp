#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>

#include "shared/math/vec3.hpp"

namespace farplane::render {

// a * b / 2^bits, rounded down, through 128 bits.
[[nodiscard]] constexpr std::int64_t product(std::int64_t a, std::int64_t b, int bits) {
    return static_cast<std::int64_t>((Int128{a} * b) >> bits);
}

// Divides by 2^bits, rounding down. A negative count multiplies.
[[nodiscard]] constexpr std::int64_t shift_down(std::int64_t value, int bits) {
    return (value << std::max(0, -bits)) >> std::max(0, bits);
}
[[nodiscard]] constexpr WideVec3 shift_down(WideVec3 v, int bits) {
    return {shift_down(v.x, bits), shift_down(v.y, bits), shift_down(v.z, bits)};
}

// How far a magnitude must shift down to fill exactly `bits` bits.
[[nodiscard]] constexpr int excess_bits(std::int64_t magnitude, int bits) {
    return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(magnitude))) - bits;
}

// Has as many bits as the largest component.
[[nodiscard]] inline std::int64_t magnitude(WideVec3 v) { return std::abs(v.x) | std::abs(v.y) | std::abs(v.z); }

[[nodiscard]] constexpr WideVec3 scaled(WideVec3 v, std::int64_t factor, int bits) {
    return {(v.x * factor) >> bits, (v.y * factor) >> bits, (v.z * factor) >> bits};
}
[[nodiscard]] constexpr std::int64_t wide_dot(WideVec3 a, WideVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
[[nodiscard]] constexpr WideVec3 wide_cross(WideVec3 a, WideVec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// One division that serves many numerators. The divisor is positive and below 2^34.
class Reciprocal {
public:
    explicit constexpr Reciprocal(std::int64_t divisor) : inverse_((std::int64_t{1} << inverse_bits) / divisor + 1) {}

    // The quotient, with so many fractional bits.
    [[nodiscard]] constexpr std::int64_t of(std::int64_t numerator, int bits) const {
        return product(numerator, inverse_, inverse_bits - bits);
    }

    // The whole part, of a numerator below 2^61. Quicker, as it is just the high half of a product.
    [[nodiscard]] constexpr std::int64_t of(std::int64_t numerator) const {
        return product(numerator << (64 - inverse_bits), inverse_, 64);
    }

private:
    static constexpr int inverse_bits = 62;
    std::int64_t inverse_;
};

// A number format of the kernels, 2.14. It fits a 16-bit lane, and a product of two fits a 32-bit one.
inline constexpr int lane_bits = 14;
inline constexpr std::int32_t lane_one = 1 << lane_bits;

// Their other format, a 1.15 fraction, which cannot quite reach 1 and is never given -1.
inline constexpr int fraction_bits = 15;
inline constexpr std::int32_t largest_fraction = (1 << fraction_bits) - 1;

[[nodiscard]] constexpr std::int16_t clamp_to_short(std::int64_t value) {
    return static_cast<std::int16_t>(std::clamp<std::int64_t>(value, -largest_fraction, largest_fraction));
}

struct LaneVec3 {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;
};

[[nodiscard]] constexpr LaneVec3 to_lanes(WideVec3 v) {
    return {static_cast<std::int32_t>(v.x), static_cast<std::int32_t>(v.y), static_cast<std::int32_t>(v.z)};
}

[[nodiscard]] constexpr LaneVec3 to_shorts(WideVec3 v) {
    return {clamp_to_short(v.x), clamp_to_short(v.y), clamp_to_short(v.z)};
}

// The most 32-bit lanes that a kernel works on at once.
inline constexpr int max_lanes = 16;

// Every array that a kernel reads or writes has this many entries after its last: two vectors of 16-bit lanes.
inline constexpr int spare_entries = 4 * max_lanes;

}  // namespace farplane::render
