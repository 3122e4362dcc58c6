#pragma once

#include <cstdint>

#include "shared/sim/ids.hpp"
#include "shared/sim/tick.hpp"

namespace farplane::sim {

// From -axis_limit to +axis_limit.
using Axis = std::int8_t;
inline constexpr Axis axis_limit = 127;

// Which system gets the larger share.
enum class Power : std::uint8_t { balanced, engines, shields, guns, last = guns };

// The limit of lag compensation: how far in the past a gun shot can be tested against other ships.
inline constexpr Ticks max_view_lag{30};

// What a pilot holds during one tick. Buttons are held down rather than pressed, so an input is safe to repeat.
struct Input {
    Axis pitch = 0;     // + is nose down
    Axis yaw = 0;       // + is nose right
    Axis roll = 0;      // + is right wing up
    Axis strafe = 0;    // + is right
    Axis lift = 0;      // + is up
    Axis throttle = 0;  // the share of top speed to hold; - is reverse
    bool fire = false;
    bool launch = false;
    bool flare = false;
    bool boost = false;
    bool cruise = false;
    bool second_gun = false;
    Power power = Power::balanced;
    EntityId target = EntityId::none;
    Ticks view_lag{};  // how far in the past the pilot sees other ships; the session fills it in

    friend constexpr bool operator==(const Input&, const Input&) = default;
};

}  // namespace farplane::sim
