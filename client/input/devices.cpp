#include "client/input/devices.hpp"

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

void Devices::handle(const InputEvent& event) {
    if (const auto* change = std::get_if<LayoutEvent>(&event)) layout_ = change->layout;
    if (const auto* plugging = std::get_if<JoystickPlugEvent>(&event)) plug(*plugging);
    if (const auto* move = std::get_if<JoystickAxisEvent>(&event); move && in_slot(move->slot)) move_axis(*move);
    if (const auto* press = std::get_if<JoystickButtonEvent>(&event); press && in_slot(press->slot)) {
        press_button(*press);
    }
    if (std::holds_alternative<KeyEvent>(event) || std::holds_alternative<MouseButtonEvent>(event)) {
        slot_in_use_.reset();
    }
}

void Devices::plug(const JoystickPlugEvent& event) {
    constexpr std::size_t longest_name = 64;
    joysticks_.erase(event.slot);
    if (slot_in_use_ == event.slot) slot_in_use_.reset();
    if (!event.plugged) return;

    Joystick joystick{.id = event.info.pad ? pad_id : event.info.model, .info = event.info};
    for (int twin = 2; !event.info.pad && find(joystick.id); ++twin) {
        joystick.id = event.info.model + "#" + std::to_string(twin);
    }
    joystick.info.name = clean_text(event.info.name, longest_name);
    for (int axis = 0; const AxisInfo& info : event.info.axes) joystick.positions[axis++] = info.rest;
    for (int axis = 0; axis < 2 * event.info.hats; ++axis) joystick.positions[first_hat_axis + axis] = 0;
    joysticks_[event.slot] = joystick;
}

// An axis that only jitters does not make its joystick the one in use. It must cross the line halfway to an end.
void Devices::move_axis(const JoystickAxisEvent& event) {
    const auto side_of = [](double position) { return std::lround(position); };  // -1, 0 or 1
    double& position = joysticks_[event.slot].positions[event.axis];
    if (side_of(position) != side_of(event.position)) slot_in_use_ = event.slot;
    position = event.position;
}

void Devices::press_button(const JoystickButtonEvent& event) {
    std::set<int>& held = joysticks_[event.slot].held_buttons;
    if (event.down) {
        held.insert(event.button);
        slot_in_use_ = event.slot;
    } else {
        held.erase(event.button);
    }
}

const Joystick* Devices::in_slot(int slot) const {
    const auto found = joysticks_.find(slot);
    return found == joysticks_.end() ? nullptr : &found->second;
}

const Joystick* Devices::find(const JoystickId& id) const {
    if (const Joystick* in_use = joystick_in_use(); in_use && in_use->id == id) return in_use;
    for (const auto& [slot, joystick] : joysticks_) {
        if (joystick.id == id) return &joystick;
    }
    return nullptr;
}

std::optional<double> Devices::position(const JoystickId& id, int axis) const {
    const Joystick* joystick = find(id);
    if (!joystick || !joystick->positions.contains(axis)) return std::nullopt;
    return joystick->positions.at(axis);
}

bool Devices::has(const Control& control) const {
    if (!control.is_on_joystick()) return true;
    const Joystick* joystick = find(control.joystick);
    const bool is_button = control.kind == Control::Kind::joystick_button;
    return joystick && !(is_button && joystick->info.absent_buttons.contains(control.index));
}

std::string Devices::label_of(const Control& control) const {
    const Joystick* any_pad = find(pad_id);
    return input::label_of(control, layout_, any_pad ? *any_pad->info.pad : PadFamily::xbox);
}

}  // namespace farplane::input
