#include "client/input/control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "shared/text/clean_text.hpp"

namespace farplane::input {
namespace {

constexpr std::array<std::string_view, 5> mouse_buttons{"Left Click", "Right Click", "Middle Click", "Mouse Back",
                                                        "Mouse Forward"};

// Of the pointer or a hat, whose first axis is horizontal.
std::string_view direction(int axis, int sign) {
    if (axis == pointer_x) return sign > 0 ? "Right" : "Left";
    return sign > 0 ? "Down" : "Up";
}

// Every control, with no joystick named, by its folded label.
std::map<std::string, Control> controls_by_label() {
    std::map<std::string, Control> controls;
    const auto add = [&](const Control& control) { controls.emplace(folded(label_of(control)), control); };
    for (int i = 0; i < key_count; ++i) add(Control::of(static_cast<Key>(i)));
    for (std::size_t i = 0; i < mouse_buttons.size(); ++i) add(Control::of(static_cast<MouseButton>(i)));
    for (int i = 0; i < joystick_buttons; ++i) add(Control::button({}, i));
    for (const int sign : {-1, 1}) {
        add(Control::wheel(sign));
        for (const int axis : {pointer_x, pointer_y}) add(Control::pointer(axis, sign));
        for (int axis = 0; axis < joystick_axes; ++axis) add(Control::axis({}, axis, sign));
    }
    return controls;
}

}  // namespace

bool is_joystick_id(std::string_view text) {
    constexpr std::string_view longest = "xxxx:xxxx#x";
    constexpr std::size_t model_length = longest.find('#');
    const auto matches = [](unsigned char c, unsigned char form) {
        return form == 'x' ? std::isxdigit(c) != 0 : c == form;
    };
    return (text.size() == model_length || text.size() == longest.size()) &&
           std::equal(text.begin(), text.end(), longest.begin(), matches);
}

std::string label_of(const Control& control) {
    using enum Control::Kind;
    switch (control.kind) {
    case key: return std::string(name_of(static_cast<Key>(control.index)));
    case mouse_button: return std::string(mouse_buttons[static_cast<std::size_t>(control.index)]);
    case wheel: return control.sign > 0 ? "Wheel Up" : "Wheel Down";
    case pointer: return fmt::format("Mouse {}", direction(control.index, control.sign));
    case joystick_button: return fmt::format("Button {}", control.index + 1);
    case joystick_axis: break;
    }
    if (control.index >= first_hat_axis) {
        return fmt::format("Hat {}", direction(control.index - first_hat_axis, control.sign));
    }
    return fmt::format("Axis {}{}", control.index + 1, control.sign > 0 ? '+' : '-');
}

std::string to_string(const Control& control) {
    return control.joystick.empty() ? label_of(control) : control.joystick + " " + label_of(control);
}

std::optional<Control> parse_control(std::string_view text) {
    static const std::map<std::string, Control> by_label = controls_by_label();
    std::string label = folded(clean_text(text, text.size()));
    JoystickId joystick;
    if (const std::string first = label.substr(0, label.find(' ')); is_joystick_id(first)) {
        joystick = first;
        label.erase(0, first.size() + 1);
    }
    const auto found = by_label.find(label);
    if (found == by_label.end()) return std::nullopt;
    Control control = found->second;
    const bool names_a_joystick = !joystick.empty();
    if (names_a_joystick != control.is_on_joystick()) return std::nullopt;
    control.joystick = joystick;
    return control;
}

}  // namespace farplane::input
