#include "client/input/joysticks.hpp"

#include <algorithm>
#include <cmath>

#include "shared/text/clean_text.hpp"

namespace farplane::input {

double apply_tuning(double position, AxisTuning tuning) {
    const double dead_zone = tuning.dead_zone / 100.0;
    const double push = std::clamp((std::abs(position) - dead_zone) / (1 - dead_zone), 0.0, 1.0);
    const double curved = std::lerp(push, push * push * push, tuning.curve / 100.0);
    return std::copysign(curved, tuning.inverted ? -position : position);
}

void Joysticks::handle(const InputEvent& event) {
    constexpr std::size_t longest_name = 64;
    if (const auto* plug = std::get_if<JoystickPlugEvent>(&event)) {
        plugged_.erase(plug->slot);
        if (!plug->plugged) return;
        JoystickId id = plug->model;
        for (int twin = 2; find(id); ++twin) id = plug->model + "#" + std::to_string(twin);
        plugged_[plug->slot] = {id, clean_text(plug->name, longest_name)};
    } else if (const auto* move = std::get_if<JoystickAxisEvent>(&event); move && in_slot(move->slot)) {
        plugged_[move->slot].axes.at(static_cast<std::size_t>(move->axis)) = move->position;
    }
}

const Joystick* Joysticks::in_slot(int slot) const {
    const auto found = plugged_.find(slot);
    return found == plugged_.end() ? nullptr : &found->second;
}

const Joystick* Joysticks::find(const JoystickId& id) const {
    for (const auto& [slot, joystick] : plugged_) {
        if (joystick.id == id) return &joystick;
    }
    return nullptr;
}

std::optional<double> Joysticks::position(const JoystickId& id, int axis) const {
    const Joystick* joystick = find(id);
    return joystick ? joystick->axes.at(static_cast<std::size_t>(axis)) : std::nullopt;
}

}  // namespace farplane::input
