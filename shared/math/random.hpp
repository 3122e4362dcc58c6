#pragma once

#include <cstdint>

#include "shared/math/quat.hpp"

namespace farplane::inline math {

// Seeded numbers that are the same on every machine, which the standard distributions do not promise. SplitMix64;
// not for secrets.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed = 0) : state_(seed) {}

    constexpr std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return z ^ (z >> 31);
    }

    // From 0 to count - 1.
    constexpr std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>(((next() >> 32) * count) >> 32);
    }

    // Both ends included.
    constexpr std::int32_t between(std::int32_t low, std::int32_t high) {
        const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low) + 1;
        return static_cast<std::int32_t>(low + static_cast<std::int64_t>(((next() >> 32) * count) >> 32));
    }
    constexpr Fixed between(Fixed low, Fixed high) { return {between(low.raw, high.raw)}; }

    constexpr bool chance(Fixed probability) { return between(0, Fixed::one_raw - 1) < probability.raw; }
    constexpr Angle angle() { return {static_cast<std::uint32_t>(next())}; }

    Vec3 in_cube(Fixed half_side);
    Vec3 in_ball(Fixed radius);
    Vec3 direction();
    Quat orientation();

    friend constexpr bool operator==(Random, Random) = default;

private:
    std::uint64_t state_;
};

}  // namespace farplane::inline math
