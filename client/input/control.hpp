#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "client/input/input_event.hpp"

namespace farplane::input {

// Names a joystick by its USB vendor and product, "044f:b10a", so it is the same in any socket. A second joystick of
// that model is "044f:b10a#2".
using JoystickId = std::string;

[[nodiscard]] bool is_joystick_id(std::string_view text);

// The pointer's two axes, as Control::index.
inline constexpr int pointer_x = 0;
inline constexpr int pointer_y = 1;

// One thing that a player can press or push. An axis is two controls, one for each direction.
struct Control {
    enum class Kind : std::uint8_t { key, mouse_button, wheel, pointer, joystick_button, joystick_axis };

    Kind kind{};
    int index = 0;  // which key, button or axis
    int sign = 1;
    JoystickId joystick;

    [[nodiscard]] static Control of(Key key) { return {Kind::key, static_cast<int>(key)}; }
    [[nodiscard]] static Control of(MouseButton button) { return {Kind::mouse_button, static_cast<int>(button)}; }
    [[nodiscard]] static Control wheel(int sign) { return {Kind::wheel, 0, sign}; }
    [[nodiscard]] static Control pointer(int axis, int sign) { return {Kind::pointer, axis, sign}; }
    [[nodiscard]] static Control button(const JoystickId& id, int button) {
        return {Kind::joystick_button, button, 1, id};
    }
    [[nodiscard]] static Control axis(const JoystickId& id, int axis, int sign) {
        return {Kind::joystick_axis, axis, sign, id};
    }

    [[nodiscard]] bool is_on_joystick() const { return kind == Kind::joystick_button || kind == Kind::joystick_axis; }
    [[nodiscard]] bool is_axis() const { return kind == Kind::pointer || kind == Kind::joystick_axis; }
    [[nodiscard]] Control reversed() const { return {kind, index, -sign, joystick}; }

    friend auto operator<=>(const Control&, const Control&) = default;
};

// "Left Shift", "Left Click", "Axis 3+": without the joystick.
[[nodiscard]] std::string label_of(const Control& control);

// As in the settings file: the label, after the joystick if there is one.
[[nodiscard]] std::string to_string(const Control& control);

// Reads what to_string writes, in any letter case.
[[nodiscard]] std::optional<Control> parse_control(std::string_view text);

}  // namespace farplane::input
