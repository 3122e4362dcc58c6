#include "shared/math/angle.hpp"

#include <array>
#include <bit>
#include <cstdlib>

namespace farplane::inline math {
namespace {

constexpr int quarter_turn_bits = 30;
constexpr std::uint32_t quarter_turn = 1U << quarter_turn_bits;
constexpr int table_bits = 10;
constexpr int step_bits = quarter_turn_bits - table_bits;
constexpr std::uint32_t table_steps = 1U << table_bits;

// Each entry of the table is Taylor's series for the sine, summed with 60 fractional bits and only then rounded.
constexpr int series_bits = 60;
constexpr int highest_power = 19;
constexpr Int128 half_pi = 0x1921FB54442D1847;

constexpr auto quarter_sine = [] {
    std::array<Unit, table_steps + 1> table{};
    for (std::uint32_t i = 0; i <= table_steps; ++i) {
        const Int128 x = half_pi * i / table_steps;
        Int128 sum = 0;
        Int128 term = x;
        const auto times_x = [x](Int128 value) { return (value * x) >> series_bits; };
        for (int power = 1; power <= highest_power; power += 2) {
            sum += term;
            term = -times_x(times_x(term)) / ((power + 1) * (power + 2));
        }
        table[i].raw = static_cast<std::int32_t>(shift_rounding(sum, series_bits - Unit::fraction_bits));
    }
    return table;
}();

constexpr Unit quarter_turn_radians{static_cast<std::int32_t>(half_pi >> (series_bits - Unit::fraction_bits))};

// From 0 to a quarter turn inclusive: the table entry below, and two terms of Taylor's series from there.
Unit first_quadrant_sine(std::uint32_t raw) {
    const std::uint32_t index = raw >> step_bits;
    const Unit sine = quarter_sine[index];
    const Unit cosine = quarter_sine[table_steps - index];
    const Unit rest = Unit::from_raw(raw - (index << step_bits)) * quarter_turn_radians;
    return std::min(sine + rest * (cosine - sine * rest / 2), Unit::one());
}

// The arctangent of y/x for 0 <= y <= x, x > 0. A parabola gives a rough guess. Turning (x, y) back by the guess
// leaves an angle so small that it equals its own tangent, `across / along`, in radians.
Angle first_octant_arctangent(std::int64_t y, std::int64_t x) {
    constexpr Angle one_radian{683'565'276};
    constexpr Angle bulge = 15.64_deg;
    const Fixed slope = Fixed::ratio(y, x);
    const Angle guess = 45_deg * slope + bulge * (slope * (1_fx - slope));

    const std::int64_t sine = sin(guess).raw;
    const std::int64_t cosine = cos(guess).raw;
    // Small inputs are scaled up first, to keep their precision.
    const int spare_bits = std::countl_zero(static_cast<std::uint32_t>(x));
    const std::int64_t across = ((y * cosine - x * sine) << spare_bits) >> Unit::fraction_bits;
    const std::int64_t along = ((x * cosine + y * sine) << spare_bits) >> Unit::fraction_bits;
    return guess + Angle::from_raw(across * one_radian.raw / along);
}

Angle arctangent(std::int64_t y, std::int64_t x) {
    if (x == 0 && y == 0) return {};
    const std::int64_t rise = std::abs(y);
    const std::int64_t run = std::abs(x);
    Angle angle = rise <= run ? first_octant_arctangent(rise, run) : 90_deg - first_octant_arctangent(run, rise);
    if (x < 0) angle = 180_deg - angle;
    return y < 0 ? -angle : angle;
}

}  // namespace

Unit sin(Angle angle) {
    // Without a branch: a ship's small turns have either sign, and so lie in the first quadrant or the last.
    constexpr std::uint32_t half_turn = 2 * quarter_turn;
    const std::uint32_t within = angle.raw % half_turn;
    const std::int32_t sign = 1 - 2 * static_cast<std::int32_t>(angle.raw / half_turn);
    return first_quadrant_sine(std::min(within, half_turn - within)) * sign;
}

Unit cos(Angle angle) { return sin(angle + 90_deg); }

Angle atan2(Fixed y, Fixed x) { return arctangent(y.raw, x.raw); }

Angle acos(Fixed cosine) {
    const std::int64_t x = to_unit(std::clamp(cosine, -1_fx, 1_fx)).raw;
    const auto y_squared = static_cast<std::uint64_t>(std::int64_t{Unit::one_raw} * Unit::one_raw - x * x);
    return {std::min(arctangent(square_root(y_squared), x).raw, 2 * quarter_turn - 1)};
}

}  // namespace farplane::inline math
