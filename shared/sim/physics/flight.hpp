#pragma once

#include "shared/math/box.hpp"
#include "shared/sim/input.hpp"
#include "shared/sim/round/rules.hpp"
#include "shared/sim/ship.hpp"

namespace farplane::sim {

inline constexpr Box world_box = grown({}, world_limit);
inline constexpr Box velocity_box = grown({}, speed_limit);

// Past this on any axis, a ship is slowed and its nose is turned back. The HUD warns from `edge_warning`.
inline constexpr Fixed edge_start = world_limit - 800_fx;
inline constexpr Fixed edge_warning = edge_start - 1200_fx;

// What one tick of flight did besides changing the Flight.
struct FlightOutcome {
    bool fired = false;
    Fixed impact;  // the speed at which the ship ran into terrain
};

// One tick of one ship: all that a client predicts. A dead ship does not change. Any Flight that the wire can carry
// is safe, and any ShipStatus whose class passes `content->has`.
FlightOutcome step_ship(Flight& flight, const ShipStatus& status, const Input& input, const Rules& rules);

// The drive has to charge again from nothing.
constexpr void break_cruise(Flight& flight) {
    flight.cruising = false;
    flight.cruise_charge = 0;
}

// What a power setting multiplies one system's performance by.
[[nodiscard]] Fixed power_factor(const PowerTuning& tuning, Power setting, Power system);

// The speed of full throttle.
[[nodiscard]] Fixed top_speed(const ShipClass& ship_class, const Utility& utility, Power power,
                              const PowerTuning& tuning);

// How much of a gauge fills in one tick, if all of it fills in this time. It rounds up.
[[nodiscard]] constexpr Fixed share_per_tick(Ticks time) {
    return {(Fixed::one_raw + time.count() - 1) / time.count()};
}

// How far a full stick pitches or yaws the ship in one tick.
[[nodiscard]] Angle turn_rate(const ShipClass& ship_class, const Flight& flight);

// How far something moves in one tick.
[[nodiscard]] constexpr Vec3 per_tick(Vec3 velocity) { return velocity / ticks_per_second; }

}  // namespace farplane::sim
