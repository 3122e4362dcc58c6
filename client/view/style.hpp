#pragma once

#include <chrono>

#include "client/view/easing.hpp"
#include "shared/math/random.hpp"

// The numbers that give an effect, a camera, a HUD element or a part of the sky its look are in a struct named
// `...Style`, at the top of the file that draws it. These are the small types that such structs are made of.
//
// Unless a field says otherwise, lengths are in world units, times are in seconds, a brightness runs from 0 to 1, and a
// shade from 0 to 15.

namespace farplane::view {

// Turns an age or a distance into a strength from 0 to 1. `{.none = 2, .full = 0}` of an age fades out in two seconds.
struct Fade {
    Fixed none;
    Fixed full;

    [[nodiscard]] constexpr Fixed at(Fixed value) const { return inverse_lerp(value, none, full); }
};

// Two values to go between, or to pick between at random.
struct Interval {
    Fixed from;
    Fixed to;

    [[nodiscard]] constexpr Fixed at(Fixed share) const { return lerp(from, to, share); }
    [[nodiscard]] constexpr Fixed pick(Random& random) const { return random.between(from, to); }
    [[nodiscard]] constexpr Fixed clamp(Fixed value) const { return std::clamp(value, from, to); }
};

// A value that grows with another, as a flame's size does with thrust.
struct Linear {
    Fixed base;
    Fixed gain;

    [[nodiscard]] constexpr Fixed at(Fixed value) const { return base + gain * value; }
};

// A share of something, for whole numbers too. It rounds toward zero.
struct Fraction {
    int numerator;
    int denominator;

    template <typename Value>
    [[nodiscard]] constexpr Value of(Value whole) const {
        return whole * numerator / denominator;
    }
};

// An angle that swings either side of a middle.
struct Swing {
    Angle middle;
    Angle amplitude;
    std::chrono::milliseconds period;

    [[nodiscard]] Angle at(ViewTime now, Angle offset = {}) const {
        return middle + amplitude * sine_wave(now, period, offset);
    }
};

}  // namespace farplane::view
