#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "client/input/input_event.hpp"

namespace farplane::input {

// Names a joystick by its USB vendor and product, "044f:b10a", so it is the same in any socket. A second joystick of
// that model is "044f:b10a#2". All pads share one id, and so one set of bindings.
using JoystickId = std::string;

inline constexpr const char* pad_id = "gamepad";

[[nodiscard]] bool is_joystick_id(std::string_view text);

// The pointer's two axes, as Control::index.
inline constexpr int pointer_x = 0;
inline constexpr int pointer_y = 1;

// One thing that a player can press or push. An axis that rests in the middle is two controls, one for each direction.
// One that rests at an end is a single control, a pedal, whose sign is the way that it is pressed.
struct Control {
    enum class Kind : std::uint8_t { key, mouse_button, wheel, pointer, joystick_button, joystick_axis, pedal };

    Kind kind{};
    int index = 0;  // which key, button or axis
    int sign = 1;
    JoystickId joystick;

    // It is still numbered as in Farplane 1.0, and does nothing until migration.hpp has seen its device.
    bool is_legacy = false;

    [[nodiscard]] static Control of(Key key) { return {Kind::key, static_cast<int>(key)}; }
    [[nodiscard]] static Control of(MouseButton button) { return {Kind::mouse_button, static_cast<int>(button)}; }
    [[nodiscard]] static Control of(pad::Button pad_button) { return button(pad_id, pad_button); }
    [[nodiscard]] static Control wheel(int sign) { return {Kind::wheel, 0, sign}; }
    [[nodiscard]] static Control pointer(int axis, int sign) { return {Kind::pointer, axis, sign}; }
    [[nodiscard]] static Control button(const JoystickId& id, int button) {
        return {Kind::joystick_button, button, 1, id};
    }
    [[nodiscard]] static Control axis(const JoystickId& id, int axis, int sign = 1) {
        return {Kind::joystick_axis, axis, sign, id};
    }
    [[nodiscard]] static Control pedal(const JoystickId& id, int axis, int sign) {
        return {Kind::pedal, axis, sign, id};
    }
    [[nodiscard]] static Control trigger(int axis) { return pedal(pad_id, axis, 1); }

    [[nodiscard]] bool is_on_joystick() const { return kind >= Kind::joystick_button; }
    [[nodiscard]] bool is_on_pad() const { return joystick == pad_id; }
    [[nodiscard]] bool has_two_directions() const { return kind == Kind::pointer || kind == Kind::joystick_axis; }
    [[nodiscard]] Control reversed() const { return {kind, index, -sign, joystick, is_legacy}; }

    // Equal for all controls on one axis of a joystick, and nothing for other controls.
    [[nodiscard]] std::optional<Control> whole_axis() const {
        if (kind != Kind::joystick_axis && kind != Kind::pedal) return std::nullopt;
        return Control{Kind::joystick_axis, index, 1, joystick, is_legacy};
    }

    friend auto operator<=>(const Control&, const Control&) = default;
};

// "Left Shift", "Left Click", "Axis 3+", "R2": without the joystick.
[[nodiscard]] std::string label_of(const Control& control, const KeyboardLayout& layout, PadFamily family);

// As in the settings file: the label on a US keyboard or an Xbox pad, after the joystick if there is one.
[[nodiscard]] std::string to_string(const Control& control);

// The control that 1.0 meant by the same text. Mouse controls are as they were, and it had no pedals or pad names.
[[nodiscard]] Control as_legacy(Control control);

// Reads what to_string writes, in any letter case.
[[nodiscard]] std::optional<Control> parse_control(std::string_view text);

}  // namespace farplane::input
