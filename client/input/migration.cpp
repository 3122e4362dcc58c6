#include "client/input/migration.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace farplane::input {
namespace {

struct Binding {
    Action action;
    Control control;
};

// Each action's controls come last first, so that adding them again restores their order.
std::vector<Binding> bindings_where(const Bindings& bindings, const std::function<bool(const Control&)>& wanted) {
    std::vector<Binding> found;
    for (const Action action : all_actions) {
        for (auto control = bindings[action].rbegin(); control != bindings[action].rend(); ++control) {
            if (wanted(*control)) found.push_back({action, *control});
        }
    }
    return found;
}

std::vector<Binding> legacy_bindings_of(const JoystickId& id, const Bindings& bindings) {
    return bindings_where(bindings,
                          [&](const Control& control) { return control.is_legacy && control.joystick == id; });
}

// What 1.0's "Axis 1" to "Axis 6", and its buttons from "Button 1" on, were under one driver.
struct Driver {
    std::vector<Control> axes;
    std::vector<std::optional<Control>> buttons;
};

Control stick_axis(pad::Axis axis) { return Control::axis(pad_id, axis); }

Driver make_driver(PadFamily family, bool is_bluetooth) {
    using namespace pad;
    const auto of = [](Button button) { return Control::of(button); };
    const Control left_pull = Control::trigger(left_trigger);
    const Control right_pull = Control::trigger(right_trigger);
    const std::vector usual_axes{stick_axis(left_x), stick_axis(left_y),  left_pull,
                                 right_pull,         stick_axis(right_x), stick_axis(right_y)};
    // clang-format off
    if (family == PadFamily::playstation) {
        return {usual_axes, {of(south), of(east), of(north), of(west), of(left_shoulder), of(right_shoulder), left_pull,
                             right_pull, of(back), of(start), of(guide), of(left_stick), of(right_stick)}};
    }
    if (family == PadFamily::nintendo) {
        return {usual_axes, {of(south), of(east), of(north), of(west), of(share), of(left_shoulder), of(right_shoulder),
                             left_pull, right_pull, of(back), of(start), of(guide), of(left_stick), of(right_stick)}};
    }
    if (is_bluetooth) {
        return {{stick_axis(left_x), stick_axis(left_y), stick_axis(right_x), stick_axis(right_y)},
                {of(south), of(east), {}, of(west), of(north), {}, of(left_shoulder), of(right_shoulder), {}, {},
                 of(back), of(start), of(guide), of(left_stick), of(right_stick)}};
    }
    return {usual_axes, {of(south), of(east), of(west), of(north), of(left_shoulder), of(right_shoulder), of(back),
                         of(start), of(guide), of(left_stick), of(right_stick)}};
    // clang-format on
}

// Nothing for a control that the pad lacks, and for the direction in which a trigger rests.
std::optional<Control> on_pad(const Control& legacy, const Driver& driver) {
    const auto index = static_cast<std::size_t>(legacy.index);
    if (legacy.kind == Control::Kind::joystick_button) {
        return index < driver.buttons.size() ? driver.buttons[index] : std::nullopt;
    }
    if (legacy.index / 2 == first_hat_axis / 2) return Control::axis(pad_id, legacy.index, legacy.sign);
    if (index >= driver.axes.size()) return std::nullopt;
    const Control& axis = driver.axes[index];
    if (legacy.sign > 0) return axis;
    return axis.has_two_directions() ? std::optional(axis.reversed()) : std::nullopt;
}

// 1.0's gamepad preset gave every pad a wired Xbox pad's numbers. If this binding is as that preset made it, returns
// the control that was meant, whichever one the number really was.
std::optional<Control> meant_by_preset(const Binding& legacy) {
    static const Bindings preset = preset_bindings(Preset::gamepad);
    static const Driver wired_xbox = make_driver(PadFamily::xbox, false);
    const std::optional<Control> meant = on_pad(legacy.control, wired_xbox);
    return meant && std::ranges::count(preset[legacy.action], *meant) > 0 ? meant : std::nullopt;
}

// 1.0 saved a Bluetooth pad under the id of the computer's adapter. These are the usual makers of adapters.
std::optional<JoystickId> legacy_adapter_id(const Bindings& bindings) {
    constexpr auto adapter_vendors = std::to_array<std::string_view>(
        {"0000", "0489", "04ca", "0a12", "0a5c", "0b05", "0bda", "0cf3", "0e8d", "13d3", "1d6b", "2357", "8087"});
    for (const Binding& legacy : bindings_where(bindings, &Control::is_legacy)) {
        const auto made_by = [&](std::string_view vendor) { return legacy.control.joystick.starts_with(vendor); };
        if (std::ranges::any_of(adapter_vendors, made_by)) return legacy.control.joystick;
    }
    return std::nullopt;
}

void migrate_tunings(const JoystickId& id, AxisTunings& tunings,
                     const std::function<std::optional<Control>(const Control&)>& renumbered) {
    for (const auto& [axis, tuning] : AxisTunings(tunings)) {
        if (!axis.is_legacy || axis.joystick != id) continue;
        tunings.erase(axis);
        const std::optional<Control> control = renumbered(axis);
        if (const auto whole = control ? control->whole_axis() : std::nullopt) tunings[*whole] = tuning;
    }
}

void migrate_pad(const JoystickInfo& info, Bindings& bindings, AxisTunings& tunings) {
    const bool is_wired = !legacy_bindings_of(info.model, bindings).empty();
    const JoystickId id = is_wired ? info.model : legacy_adapter_id(bindings).value_or(info.model);
    const Driver driver = make_driver(*info.pad, id != info.model);
    const std::vector<Binding> legacy = legacy_bindings_of(id, bindings);

    // An action that was bound on this pad loses today's default. If the pad was set up by the preset, so does one
    // that the player has cleared since.
    const auto from_preset =
        std::ranges::count_if(legacy, [](const Binding& old) { return meant_by_preset(old).has_value(); });
    constexpr int more_than_by_chance = 12;
    const bool was_set_up_by_preset = from_preset >= more_than_by_chance;
    for (const Binding& current : bindings_where(bindings, &Control::is_on_pad)) {
        const bool is_new_button =
            current.control.kind == Control::Kind::joystick_button && current.control.index >= pad::share;
        if (current.action == Action::slide || current.action == Action::call) continue;  // 1.0 had neither
        const bool was_bound = std::ranges::count(legacy, current.action, &Binding::action) > 0;
        if (was_bound || (was_set_up_by_preset && !is_new_button)) bindings.remove(current.action, current.control);
    }
    for (const Binding& old : legacy) bindings.remove(old.action, old.control);

    // The player's own choices come second, so that they win a control that the preset wanted too.
    for (const Binding& old : legacy) {
        if (const auto meant = meant_by_preset(old)) bindings.add(old.action, *meant);
    }
    for (const Binding& old : legacy) {
        const std::optional<Control> chosen = on_pad(old.control, driver);
        if (chosen && !meant_by_preset(old)) bindings.add(old.action, *chosen);
    }
    migrate_tunings(id, tunings, [&](const Control& axis) { return on_pad(axis, driver); });
}

// 1.0 numbered axes by their usage, and gave two usages the same number. Buttons and hats are numbered as they were.
std::optional<Control> on_stick(Control control, const JoystickInfo& info) {
    using enum AxisUsage;
    constexpr std::array<std::array<AxisUsage, 2>, 6> usages_by_number{
        {{x, x}, {y, y}, {z, throttle}, {rz, rudder}, {rx, rx}, {ry, ry}}};
    control.is_legacy = false;
    const bool usages_are_known = !info.axes.empty() && info.axes.front().usage != unknown;
    if (!control.whole_axis() || control.index >= std::ssize(usages_by_number) || !usages_are_known) return control;
    for (const AxisUsage usage : usages_by_number[static_cast<std::size_t>(control.index)]) {
        const auto found = std::ranges::find(info.axes, usage, &AxisInfo::usage);
        if (found != info.axes.end()) {
            return Control::axis(control.joystick, static_cast<int>(found - info.axes.begin()), control.sign);
        }
    }
    return std::nullopt;
}

// On a set of pedals, which has no buttons, an axis that rests at an end becomes a pedal and loses its other direction.
std::optional<Control> as_pedal_if_one(const Control& control, const JoystickInfo& info) {
    if (info.buttons > 0 || !control.whole_axis() || control.index >= std::ssize(info.axes)) return control;
    const double rest = info.axes[static_cast<std::size_t>(control.index)].rest;
    if (!is_at_an_end(rest)) return control;
    if (rest * control.sign > 0) return std::nullopt;
    return Control::pedal(control.joystick, control.index, control.sign);
}

void migrate_stick(const Joystick& stick, Bindings& bindings, AxisTunings& tunings) {
    for (const Binding& old : legacy_bindings_of(stick.id, bindings)) {
        bindings.remove(old.action, old.control);
        std::optional<Control> control = on_stick(old.control, stick.info);
        if (control && old.action != Action::throttle) control = as_pedal_if_one(*control, stick.info);
        if (control) bindings.add(old.action, *control);
    }
    migrate_tunings(stick.id, tunings, [&](const Control& axis) { return on_stick(axis, stick.info); });
}

bool is_current_key(const Control& control) { return control.kind == Control::Kind::key && !control.is_legacy; }

// For an action that 1.0 lacked, whose usual key the player has already given to another.
void give_spare_key_if_none(Action action, Bindings& bindings) {
    for (const Key spare : {Key::digit_5, Key::digit_6, Key::digit_7, Key::digit_8, Key::digit_9, Key::digit_0}) {
        if (std::ranges::any_of(bindings[action], is_current_key)) return;
        bindings.add_if_free(action, Control::of(spare));
    }
}

}  // namespace

void migrate_keys(const KeyboardLayout& layout, Bindings& bindings) {
    const std::vector<Binding> from_preset = bindings_where(bindings, is_current_key);
    std::vector<Binding> homeless;  // their symbols are on no key
    for (const Action action : all_actions) {
        // Adding each control again, last first, keeps their order.
        for (const Control& control : std::vector<Control>(bindings[action].rbegin(), bindings[action].rend())) {
            bindings.remove(action, control);
            if (!control.is_legacy || control.kind != Control::Kind::key) {
                bindings.add(action, control);
            } else if (const auto key = layout.key_with_symbol_of(static_cast<Key>(control.index))) {
                bindings.add(action, Control::of(*key));
            } else {
                homeless.push_back({action, Control::of(static_cast<Key>(control.index))});
            }
        }
    }
    for (const Binding& binding : homeless) {
        const auto preset_use = std::ranges::find(from_preset, binding.control, &Binding::control);
        if (preset_use != from_preset.end()) bindings.remove(preset_use->action, binding.control);
        bindings.add_if_free(binding.action, binding.control);
    }
    for (const Binding& binding : from_preset) give_spare_key_if_none(binding.action, bindings);
}

void migrate_joystick(const Joystick& joystick, Bindings& bindings, AxisTunings& tunings) {
    if (joystick.info.pad) {
        migrate_pad(joystick.info, bindings, tunings);
    } else {
        migrate_stick(joystick, bindings, tunings);
    }
}

}  // namespace farplane::input
