#pragma once

#include <array>
#include <map>
#include <optional>
#include <utility>

#include "client/input/action.hpp"
#include "client/input/devices.hpp"

namespace farplane::input {

// Watches events for the control that the player moves to bind it. An axis counts only once it has travelled from
// where it was first seen, so a throttle at rest does not. One that started from an end is bound as a pedal.
class ControlCapture {
public:
    ControlCapture(Action action, const Devices& devices);

    [[nodiscard]] Action action() const { return action_; }

    // `devices` has already handled the event.
    [[nodiscard]] std::optional<Control> handle(const InputEvent& event, const Devices& devices);

private:
    std::optional<Control> moved_axis(const Joystick& joystick, const JoystickAxisEvent& move);
    std::optional<Control> moved_pointer(const PointerEvent& move);

    Action action_;
    std::map<std::pair<int, int>, double> rest_;  // by slot and axis
    std::array<int, 2> pointer_travel_{};
};

}  // namespace farplane::input
