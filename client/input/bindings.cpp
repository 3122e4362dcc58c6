#include "client/input/bindings.hpp"

#include <algorithm>

namespace farplane::input {
namespace {

enum class DeviceKind : std::uint8_t { keyboard, mouse, joystick };

DeviceKind device_kind_of(const Control& control) {
    if (control.is_on_joystick()) return DeviceKind::joystick;
    return control.kind == Control::Kind::key ? DeviceKind::keyboard : DeviceKind::mouse;
}

}  // namespace

std::optional<Action> Bindings::action_of(const Control& control, bool in_replay) const {
    std::optional<Action> found;
    for (const Action action : all_actions) {
        if (is_replay_action(action) && !in_replay) continue;
        // A replay's actions come last, so they win.
        if (std::ranges::count((*this)[action], control) > 0) found = action;
    }
    return found;
}

std::optional<Action> Bindings::add(Action action, const Control& control) {
    std::optional<Action> displaced;
    for (const Action other : all_actions) {
        if (is_replay_action(other) != is_replay_action(action)) continue;
        const bool whole_axis = action == Action::throttle || other == Action::throttle;
        const auto clashes = [&](const Control& bound) {
            return bound == control || (whole_axis && bound == control.reversed());
        };
        const bool removed = std::erase_if(of(other), clashes) > 0;
        if (removed && other != action) displaced = other;
    }
    std::vector<Control>& controls = of(action);
    controls.insert(controls.begin(), control);
    if (controls.size() > max_per_action) controls.pop_back();
    return displaced;
}

std::optional<Action> Bindings::rebind(Action action, const Control& control) {
    const auto replace = [this](Action target, const Control& with) {
        std::erase_if(of(target), [&](const Control& bound) { return device_kind_of(bound) == device_kind_of(with); });
        return add(target, with);
    };
    if (const auto opposite = opposite_of(action); opposite && control.is_axis())
        replace(*opposite, control.reversed());
    return replace(action, control);
}

}  // namespace farplane::input
