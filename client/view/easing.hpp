#pragma once

#include <algorithm>
#include <chrono>

#include "shared/math/angle.hpp"

// The view's clock, and the curves that animate things along it. An effect is a function of its age, not a sum of
// steps, so it looks the same at any frame rate.

namespace farplane::view {

// A point on the view's own clock, which starts at zero and stops while the game is paused.
using ViewTime = std::chrono::nanoseconds;

// The time of something that has not happened yet: whatever it starts is long over.
inline constexpr ViewTime long_ago = -std::chrono::hours(1);

// Saturates at nine hours.
[[nodiscard]] constexpr Fixed seconds(std::chrono::nanoseconds time) {
    return Fixed::ratio(std::chrono::duration_cast<std::chrono::microseconds>(time).count(), std::micro::den);
}

// 0 at `from` and 1 at `to`, clamped beyond them. `to` may be the smaller.
[[nodiscard]] constexpr Fixed inverse_lerp(Fixed value, Fixed from, Fixed to) {
    return std::clamp(Fixed::ratio(std::int64_t{value.raw} - from.raw, (to - from).raw), 0_fx, 1_fx);
}

// Each takes 0..1 to 0..1. The first is gentle at both ends, and the second only at the end.
[[nodiscard]] constexpr Fixed smoothstep(Fixed t) { return t * t * (3_fx - t * 2); }
[[nodiscard]] constexpr Fixed ease_out(Fixed t) { return 1_fx - (1_fx - t) * (1_fx - t) * (1_fx - t); }

// The lerp factor for exponential smoothing: the share of a gap that closes in `elapsed`, if half of it closes in
// `half_life`.
[[nodiscard]] constexpr Fixed damping(std::chrono::nanoseconds elapsed, std::chrono::nanoseconds half_life) {
    constexpr int most_halvings = 20;  // by then nothing of a Fixed's fraction is left
    const Fixed halvings = Fixed::ratio(std::min(elapsed, half_life * most_halvings).count(), half_life.count());
    const int whole = halvings.floor();
    const Fixed t = halvings - Fixed::from_int(whole);
    const Fixed left_after_fraction = 1_fx - t * (0.6924_fx - t * (0.2332_fx - t * 0.0408_fx));  // 2^-t, within 0.0004
    return 1_fx - Fixed::from_raw(left_after_fraction.raw >> whole);
}

inline constexpr std::int64_t full_turn_raw = std::int64_t{1} << 32;

// An angle that makes a full turn in each period.
[[nodiscard]] constexpr Angle cycle_angle(ViewTime now, std::chrono::milliseconds period) {
    const std::chrono::microseconds whole = period;
    const auto part = std::chrono::duration_cast<std::chrono::microseconds>(now % period);
    return Angle::from_raw(part.count() * full_turn_raw / whole.count());
}

// Swings between -1 and 1, once in each period.
[[nodiscard]] inline Fixed sine_wave(ViewTime now, std::chrono::milliseconds period, Angle offset = {}) {
    return to_fixed(sin(cycle_angle(now, period) + offset));
}

// `index / count` of a full turn.
[[nodiscard]] constexpr Angle part_of_turn(int index, int count) {
    return Angle::from_raw(full_turn_raw * index / count);
}

}  // namespace farplane::view
