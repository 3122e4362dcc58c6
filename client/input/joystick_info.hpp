#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/input/pad.hpp"

// "Joystick" means any device with axes and buttons: a stick, a throttle, pedals or a pad. A pad is a joystick that the
// controller database knows, so that its controls have the standard numbers of pad.hpp.

namespace farplane::input {

// A hat is two axes, the horizontal one first. Hats are numbered after the last possible real axis.
inline constexpr int first_hat_axis = 32;
inline constexpr int max_hats = 4;
inline constexpr int max_joystick_axes = first_hat_axis + 2 * max_hats;
inline constexpr int max_joystick_buttons = 256;

// What a device says that an axis is, in the words of USB HID.
enum class AxisUsage : std::uint8_t { unknown, x, y, z, rx, ry, rz, throttle, rudder, wheel, gas, brake };

struct AxisInfo {
    AxisUsage usage{};
    double rest = 0;  // its position when the device was plugged in
};

// Where a trigger or a pedal rests. A stick rests at 0.
[[nodiscard]] inline bool is_at_an_end(double position) {
    constexpr double end_zone = 0.9;
    return std::abs(position) > end_zone;
}

struct JoystickInfo {
    std::string model;  // "044f:b10a", the USB vendor and product
    std::string name;
    std::optional<PadFamily> pad;
    std::vector<AxisInfo> axes;
    int hats = 0;
    int buttons = 0;
    std::set<int> absent_buttons;  // those of the standard ones that this pad lacks
};

// One burst of a pad's two motors. Strengths are from 0 to 1.
struct Rumble {
    double heavy = 0;
    double light = 0;
    std::chrono::milliseconds length{};
};

}  // namespace farplane::input
