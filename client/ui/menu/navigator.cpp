#include "client/ui/menu/navigator.hpp"

#include <cmath>

namespace farplane::ui {
namespace {

using namespace std::chrono_literals;

constexpr Duration first_repeat = 400ms;
constexpr Duration later_repeats = 90ms;
constexpr double pushed_threshold = 0.6;
constexpr double rest_threshold = 0.3;

std::optional<MenuMove> move_of(const input::KeyEvent& key) {
    using enum MenuMove;
    switch (key.key) {
    case input::Key::left: return left;
    case input::Key::right: return right;
    case input::Key::up: return up;
    case input::Key::down: return down;
    case input::Key::tab: return key.shift ? up : down;
    case input::Key::page_up: return page_up;
    case input::Key::page_down: return page_down;
    case input::Key::home: return first;
    case input::Key::end: return last;
    default: break;
    }
    if (key.repeat) return std::nullopt;
    if (key.key == input::Key::enter) return choose;
    if (key.key == input::Key::del) return clear;
    if (key.key == input::Key::escape) return back;
    return std::nullopt;
}

// Axes come in pairs, the horizontal one first.
MenuMove move_of(const input::JoystickAxisEvent& move) {
    const bool horizontal = move.axis % 2 == 0;
    if (horizontal) return move.position > 0 ? MenuMove::right : MenuMove::left;
    return move.position > 0 ? MenuMove::down : MenuMove::up;
}

std::optional<MenuMove> move_of(int button, const input::Joystick& joystick) {
    for (const MenuMove move : {MenuMove::choose, MenuMove::back, MenuMove::clear}) {
        if (button_for(move, joystick).index == button) return move;
    }
    if (!joystick.info.pad) return std::nullopt;
    if (button == input::pad::start) return MenuMove::back;
    if (button == input::pad::left_shoulder) return MenuMove::page_up;
    if (button == input::pad::right_shoulder) return MenuMove::page_down;
    return std::nullopt;
}

}  // namespace

// A, B and X do the same on every pad that has those letters, and a Switch pad has them in other places. A stick's
// first three buttons have the numbers of an Xbox pad's.
input::Control button_for(MenuMove move, const input::Joystick& joystick) {
    using namespace input::pad;
    const bool is_nintendo = joystick.info.pad == input::PadFamily::nintendo;
    int button = is_nintendo ? north : west;
    if (move == MenuMove::choose) button = is_nintendo ? east : south;
    if (move == MenuMove::back) button = is_nintendo ? south : east;
    return input::Control::button(joystick.id, button);
}

std::optional<MenuMove> Navigator::handle(const input::InputEvent& event, const input::Devices& devices) {
    if (const auto* key = std::get_if<input::KeyEvent>(&event); key && key->down) return move_of(*key);
    if (const auto* move = std::get_if<input::JoystickAxisEvent>(&event); move && devices.in_slot(move->slot)) {
        return move_axis(*move, devices.in_slot(move->slot)->info);
    }
    if (const auto* press = std::get_if<input::JoystickButtonEvent>(&event);
        press && press->down && devices.in_slot(press->slot)) {
        return move_of(press->button, *devices.in_slot(press->slot));
    }
    if (std::holds_alternative<input::JoystickPlugEvent>(event) || std::holds_alternative<input::FocusEvent>(event)) {
        held_.reset();
        pushed_.clear();
    }
    return std::nullopt;
}

// Only the main stick and the hats count. On pedals and on some throttles, the first two axes are no stick: they rest
// away from the middle, or the device has no buttons.
std::optional<MenuMove> Navigator::move_axis(const input::JoystickAxisEvent& move, const input::JoystickInfo& info) {
    constexpr int main_stick_axes = 2;
    const bool is_main_stick = move.axis < main_stick_axes && info.buttons > 0 &&
                               std::abs(info.axes.at(static_cast<std::size_t>(move.axis)).rest) < pushed_threshold;
    if (!is_main_stick && move.axis < input::first_hat_axis) return std::nullopt;
    const SlotAndAxis axis{move.slot, move.axis};
    if (std::abs(move.position) < rest_threshold) {
        pushed_.erase(axis);
        if (held_ && held_->axis == axis) held_.reset();
    }
    if (std::abs(move.position) < pushed_threshold || !pushed_.insert(axis).second) return std::nullopt;
    held_ = {axis, move_of(move), first_repeat};
    return held_->move;
}

std::optional<MenuMove> Navigator::advance(Duration elapsed) {
    if (held_) held_->until_repeat -= elapsed;
    if (!held_ || held_->until_repeat > 0s) return std::nullopt;
    held_->until_repeat = later_repeats;
    return held_->move;
}

}  // namespace farplane::ui
