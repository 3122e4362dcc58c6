#include "client/input/control_capture.hpp"

#include <cmath>

namespace farplane::input {
namespace {

constexpr double min_axis_travel = 0.5;
constexpr int min_pointer_travel = 150;  // pixels

}  // namespace

ControlCapture::ControlCapture(Action action, const Devices& devices) : action_(action) {
    for (const auto& [slot, joystick] : devices.joysticks()) {
        for (const auto& [axis, position] : joystick.positions) rest_[{slot, axis}] = position;
    }
}

std::optional<Control> ControlCapture::handle(const InputEvent& event, const Devices& devices) {
    if (const auto* move = std::get_if<JoystickAxisEvent>(&event); move && devices.in_slot(move->slot)) {
        return moved_axis(*devices.in_slot(move->slot), *move);
    }
    if (action_ == Action::throttle) return std::nullopt;
    if (const auto* key = std::get_if<KeyEvent>(&event); key && key->down && !key->repeat) return Control::of(key->key);
    if (const auto* click = std::get_if<MouseButtonEvent>(&event); click && click->down) {
        return Control::of(click->button);
    }
    if (const auto* wheel = std::get_if<WheelEvent>(&event)) return Control::wheel(wheel->notches > 0 ? 1 : -1);
    if (const auto* move = std::get_if<PointerEvent>(&event); move && opposite_of(action_)) return moved_pointer(*move);
    if (const auto* press = std::get_if<JoystickButtonEvent>(&event); press && press->down) {
        if (const Joystick* joystick = devices.in_slot(press->slot)) {
            return Control::button(joystick->id, press->button);
        }
    }
    return std::nullopt;
}

std::optional<Control> ControlCapture::moved_axis(const Joystick& joystick, const JoystickAxisEvent& move) {
    // An axis that is seen for the first time is taken to be at rest.
    const double rest = rest_.try_emplace({move.slot, move.axis}, move.position).first->second;
    const int sign = move.position > rest ? 1 : -1;
    if (std::abs(move.position - rest) < min_axis_travel) return std::nullopt;
    if (joystick.info.pad && pad::is_trigger(move.axis)) {
        const bool is_pulled = sign > 0;
        return is_pulled ? std::optional(Control::trigger(move.axis)) : std::nullopt;
    }
    const bool is_pedal = !joystick.info.pad && move.axis < first_hat_axis && is_at_an_end(rest);
    if (is_pedal && action_ != Action::throttle) return Control::pedal(joystick.id, move.axis, sign);
    // A stick that springs back to its centre has travelled too.
    if (action_ != Action::throttle && move.position * sign < min_axis_travel) return std::nullopt;
    return Control::axis(joystick.id, move.axis, sign);
}

std::optional<Control> ControlCapture::moved_pointer(const PointerEvent& move) {
    pointer_travel_[pointer_x] += move.right;
    pointer_travel_[pointer_y] += move.down;
    const bool vertical = std::abs(pointer_travel_[pointer_y]) > std::abs(pointer_travel_[pointer_x]);
    const int axis = vertical ? pointer_y : pointer_x;
    const int travel = pointer_travel_[static_cast<std::size_t>(axis)];
    if (std::abs(travel) < min_pointer_travel) return std::nullopt;
    return Control::pointer(axis, travel > 0 ? 1 : -1);
}

}  // namespace farplane::input
