#pragma once

#include <array>
#include <map>
#include <optional>

#include "client/input/action.hpp"
#include "client/input/joysticks.hpp"

namespace farplane::input {

// Watches events for the control that the player moves to bind it. An axis counts only once it has travelled from
// where it was first seen, so a throttle or a trigger that rests at one end does not.
class ControlCapture {
public:
    ControlCapture(Action action, const Joysticks& joysticks);

    [[nodiscard]] Action action() const { return action_; }

    // `joysticks` has already handled the event.
    [[nodiscard]] std::optional<Control> handle(const InputEvent& event, const Joysticks& joysticks);

private:
    std::optional<Control> moved_axis(const JoystickId& id, const JoystickAxisEvent& move);
    std::optional<Control> moved_pointer(const PointerEvent& move);

    Action action_;
    std::map<Control, double> rest_;
    std::array<int, 2> pointer_travel_{};
};

}  // namespace farplane::input
