#include "client/input/bindings.hpp"

#include <algorithm>

namespace farplane::input {
namespace {

enum class DeviceKind : std::uint8_t { keyboard, mouse, pad, joystick };

DeviceKind device_kind_of(const Control& control) {
    if (control.is_on_pad()) return DeviceKind::pad;
    if (control.is_on_joystick()) return DeviceKind::joystick;
    return control.kind == Control::Kind::key ? DeviceKind::keyboard : DeviceKind::mouse;
}

// A lever or a pedal uses its whole axis, so neither direction is left for another action.
bool clash(Action action, const Control& control, Action other_action, const Control& other) {
    if (is_replay_action(action) != is_replay_action(other_action)) return false;
    if ((action == Action::slide) != (other_action == Action::slide)) return false;
    const auto is_between = [&](Action one, Action another) { return action == one && other_action == another; };
    const bool is_call_and_camera =
        is_between(Action::call, Action::camera) || is_between(Action::camera, Action::call);
    if (is_call_and_camera && control.is_on_joystick()) return false;
    if (control == other) return true;
    const bool is_lever = action == Action::throttle || other_action == Action::throttle;
    const bool is_pedal = control.kind == Control::Kind::pedal || other.kind == Control::Kind::pedal;
    return (is_lever || is_pedal) && control.whole_axis() && control.whole_axis() == other.whole_axis();
}

}  // namespace

std::optional<Action> Bindings::action_of(const Control& control, bool in_replay) const {
    std::optional<Action> found;
    for (const Action action : all_actions) {
        if (action == Action::slide || (is_replay_action(action) && !in_replay)) continue;
        // A replay's actions come last, so they win. So does `camera` over `call`.
        if (std::ranges::count((*this)[action], control) > 0) found = action;
    }
    return found;
}

std::optional<Action> Bindings::add(Action action, const Control& control) {
    std::optional<Action> displaced;
    for (const Action other : all_actions) {
        const auto clashes = [&](const Control& bound) { return clash(action, control, other, bound); };
        const bool removed = std::erase_if(of(other), clashes) > 0;
        if (removed && other != action) displaced = other;
    }
    std::vector<Control>& controls = of(action);
    controls.insert(controls.begin(), control);
    if (controls.size() > max_per_action) controls.pop_back();
    return displaced;
}

void Bindings::add_if_free(Action action, const Control& control) {
    for (const Action other : all_actions) {
        const auto clashes = [&](const Control& bound) { return clash(action, control, other, bound); };
        if (std::ranges::any_of(of(other), clashes)) return;
    }
    if (of(action).size() < max_per_action) of(action).push_back(control);
}

std::optional<Action> Bindings::rebind(Action action, const Control& control) {
    const auto replace = [this](Action target, const Control& with) {
        std::erase_if(of(target), [&](const Control& bound) { return device_kind_of(bound) == device_kind_of(with); });
        return add(target, with);
    };
    if (const auto opposite = opposite_of(action); opposite && control.has_two_directions())
        replace(*opposite, control.reversed());
    return replace(action, control);
}

}  // namespace farplane::input
