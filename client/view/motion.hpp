#pragma once

#include <chrono>

#include "shared/math/angle.hpp"

// Effects are functions of their age, not sums of steps, so they look the same at any frame rate.

namespace farplane {

// On the view's own clock, which starts at zero.
using Moment = std::chrono::nanoseconds;

inline constexpr Moment long_ago = -std::chrono::hours(1);

// Saturates at nine hours.
[[nodiscard]] constexpr Fixed seconds(std::chrono::nanoseconds time) {
    return Fixed::ratio(std::chrono::duration_cast<std::chrono::microseconds>(time).count(), 1'000'000);
}

// Rises from 0 at `from` to 1 at `to`, which may be the smaller, and is level beyond them.
[[nodiscard]] constexpr Fixed progress(Fixed value, Fixed from, Fixed to) {
    return std::clamp(Fixed::ratio(std::int64_t{value.raw} - from.raw, (to - from).raw), 0_fx, 1_fx);
}

// Each takes 0..1 to 0..1: gently at both ends, or at the end alone.
[[nodiscard]] constexpr Fixed smoothstep(Fixed t) { return t * t * (3_fx - t * 2); }
[[nodiscard]] constexpr Fixed ease_out(Fixed t) { return 1_fx - (1_fx - t) * (1_fx - t) * (1_fx - t); }

// The share of a gap that is closed in `elapsed`, where half of it closes in `half_life`.
[[nodiscard]] constexpr Fixed settled(std::chrono::nanoseconds elapsed, std::chrono::nanoseconds half_life) {
    const Fixed halvings = Fixed::ratio(std::min(elapsed, half_life * 20).count(), half_life.count());
    const Fixed t = halvings - Fixed::from_int(halvings.floor());
    const Fixed left = 1_fx - t * (0.6924_fx - t * (0.2332_fx - t * 0.0408_fx));  // 2^-t, within 0.0004
    return 1_fx - Fixed::from_raw(left.raw >> halvings.floor());
}

// A full turn in each period.
[[nodiscard]] constexpr Angle phase(Moment now, std::chrono::milliseconds period) {
    const std::chrono::microseconds whole = period;
    const auto part = std::chrono::duration_cast<std::chrono::microseconds>(now % period);
    return Angle::from_raw(part.count() * (std::int64_t{1} << 32) / whole.count());
}

// From -1 to 1 and back in each period.
[[nodiscard]] inline Fixed wave(Moment now, std::chrono::milliseconds period, Angle offset = {}) {
    return to_fixed(sin(phase(now, period) + offset));
}

// The angle of a whole turn's `index`th part of `count`.
[[nodiscard]] constexpr Angle part_of_turn(int index, int count) {
    return Angle::from_raw((std::int64_t{1} << 32) * index / count);
}

}  // namespace farplane
