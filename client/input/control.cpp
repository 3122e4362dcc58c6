#include "client/input/control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "shared/text/clean_text.hpp"

namespace farplane::input {
namespace {

constexpr std::string_view legacy_prefix = "1.0 ";

constexpr std::array<std::string_view, 5> mouse_buttons{"Left Click", "Right Click", "Middle Click", "Mouse Back",
                                                        "Mouse Forward"};

// Of the pointer, a pad's stick or a hat. Their axes come in pairs, the horizontal one first.
std::string_view direction_of(const Control& control) {
    if (control.index % 2 == 0) return control.sign > 0 ? "Right" : "Left";
    return control.sign > 0 ? "Down" : "Up";
}

std::string pad_label(const Control& control, PadFamily family) {
    if (control.kind == Control::Kind::joystick_button) return std::string(pad::button_name(control.index, family));
    if (control.kind == Control::Kind::pedal) return std::string(pad::axis_name(control.index, family));
    const std::string_view part = control.index >= first_hat_axis ? "D-pad" : pad::axis_name(control.index, family);
    return fmt::format("{} {}", part, direction_of(control));
}

std::string axis_label(const Control& control) {
    if (control.index < first_hat_axis) {
        const std::string_view kind = control.kind == Control::Kind::pedal ? "Pedal" : "Axis";
        return fmt::format("{} {}{}", kind, control.index + 1, control.sign > 0 ? '+' : '-');
    }
    const int hat = (control.index - first_hat_axis) / 2;
    if (hat == 0) return fmt::format("Hat {}", direction_of(control));
    return fmt::format("Hat {} {}", hat + 1, direction_of(control));
}

// Every control by its folded text. Those of joysticks other than pads have no id here.
std::map<std::string, Control> controls_by_text() {
    std::map<std::string, Control> controls;
    const auto add = [&](const Control& control) { controls.emplace(folded(to_string(control)), control); };
    for (int i = 0; i < key_count; ++i) add(Control::of(static_cast<Key>(i)));
    for (std::size_t i = 0; i < mouse_buttons.size(); ++i) add(Control::of(static_cast<MouseButton>(i)));
    for (int i = 0; i < max_joystick_buttons; ++i) add(Control::button({}, i));
    for (int i = 0; i < pad::button_count; ++i) add(Control::button(pad_id, i));
    for (const int axis : {pad::left_trigger, pad::right_trigger}) add(Control::trigger(axis));
    for (const int sign : {-1, 1}) {
        add(Control::wheel(sign));
        for (const int axis : {pointer_x, pointer_y}) add(Control::pointer(axis, sign));
        for (int axis = 0; axis < max_joystick_axes; ++axis) add(Control::axis({}, axis, sign));
        for (int axis = 0; axis < first_hat_axis; ++axis) add(Control::pedal({}, axis, sign));
        for (int axis = 0; axis < pad::left_trigger; ++axis) add(Control::axis(pad_id, axis, sign));
        for (const int axis : {first_hat_axis, first_hat_axis + 1}) add(Control::axis(pad_id, axis, sign));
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

std::string label_of(const Control& control, const KeyboardLayout& layout, PadFamily family) {
    using enum Control::Kind;
    if (control.is_on_pad()) return pad_label(control, family);
    switch (control.kind) {
    case key: return layout.label_of(static_cast<Key>(control.index));
    case mouse_button: return std::string(mouse_buttons[static_cast<std::size_t>(control.index)]);
    case wheel: return control.sign > 0 ? "Wheel Up" : "Wheel Down";
    case pointer: return fmt::format("Mouse {}", direction_of(control));
    case joystick_button: return fmt::format("Button {}", control.index + 1);
    case joystick_axis:
    case pedal: break;
    }
    return axis_label(control);
}

std::string to_string(const Control& control) {
    std::string text(control.is_legacy ? legacy_prefix : "");
    if (!control.joystick.empty()) text += control.joystick + " ";
    return text + label_of(control, KeyboardLayout{}, PadFamily::xbox);
}

std::optional<Control> parse_control(std::string_view text) {
    static const std::map<std::string, Control> by_text = controls_by_text();
    std::string rest = folded(clean_text(text, text.size()));
    const bool is_legacy = rest.starts_with(legacy_prefix);
    if (is_legacy) rest.erase(0, legacy_prefix.size());
    JoystickId joystick;
    if (const std::string first = rest.substr(0, rest.find(' ')); is_joystick_id(first)) {
        joystick = first;
        rest.erase(0, first.size() + 1);
    }
    const auto found = by_text.find(rest);
    if (found == by_text.end()) return std::nullopt;
    Control control = found->second;
    const bool needs_an_id = control.is_on_joystick() && !control.is_on_pad();
    if (needs_an_id == joystick.empty()) return std::nullopt;
    if (needs_an_id) control.joystick = joystick;
    return is_legacy ? as_legacy(control) : control;
}

Control as_legacy(Control control) {
    using enum Control::Kind;
    const bool is_numbered = control.kind == joystick_button || control.kind == joystick_axis;
    control.is_legacy = control.kind == key || (is_numbered && !control.is_on_pad());
    return control;
}

}  // namespace farplane::input
