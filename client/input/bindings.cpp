#include "client/input/bindings.hpp"

#include <algorithm>

namespace farplane {
namespace {

bool on_same_kind_of_device(const Control& a, const Control& b) {
    return a.joystick.empty() == b.joystick.empty() && (a.kind == Control::Kind::key) == (b.kind == Control::Kind::key);
}

}  // namespace

std::optional<Action> Bindings::action_of(const Control& control, bool in_replay) const {
    std::optional<Action> found;
    for (const Action action : all_actions) {
        if ((in_replay || !is_replay_action(action)) && std::ranges::count((*this)[action], control)) found = action;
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
        if (std::erase_if(of(other), clashes) && other != action) displaced = other;
    }
    std::vector<Control>& controls = of(action);
    controls.insert(controls.begin(), control);
    if (controls.size() > max_per_action) controls.pop_back();
    return displaced;
}

std::optional<Action> Bindings::rebind(Action action, const Control& control) {
    const auto replace = [this](Action target, const Control& with) {
        std::erase_if(of(target), [&](const Control& bound) { return on_same_kind_of_device(bound, with); });
        return add(target, with);
    };
    if (const auto opposite = opposite_of(action); opposite && control.is_axis())
        replace(*opposite, control.reversed());
    return replace(action, control);
}

}  // namespace farplane
