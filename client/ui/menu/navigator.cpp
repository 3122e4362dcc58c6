#include "client/ui/menu/navigator.hpp"

#include <array>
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

}  // namespace

std::optional<MenuMove> Navigator::handle(const input::InputEvent& event) {
    constexpr std::array buttons{MenuMove::choose, MenuMove::back, MenuMove::clear};
    if (const auto* key = std::get_if<input::KeyEvent>(&event); key && key->down) return move_of(*key);
    if (const auto* move = std::get_if<input::JoystickAxisEvent>(&event)) return move_axis(*move);
    if (const auto* press = std::get_if<input::JoystickButtonEvent>(&event);
        press && press->down && press->button < std::ssize(buttons)) {
        return buttons[static_cast<std::size_t>(press->button)];
    }
    if (std::holds_alternative<input::JoystickPlugEvent>(event) || std::holds_alternative<input::FocusEvent>(event))
        held_.reset();
    return std::nullopt;
}

// Only the main stick and the hat count. An axis must be seen at rest first, because pedals and throttles rest at an
// end.
std::optional<MenuMove> Navigator::move_axis(const input::JoystickAxisEvent& move) {
    constexpr int main_stick_axes = 2;
    if (move.axis >= main_stick_axes && move.axis < input::first_hat_axis) return std::nullopt;
    bool& was_at_rest = at_rest_.at(static_cast<std::size_t>(move.slot)).at(static_cast<std::size_t>(move.axis));
    if (std::abs(move.position) < rest_threshold) {
        was_at_rest = true;
        if (held_ && held_->slot == move.slot && held_->axis == move.axis) held_.reset();
    }
    if (std::abs(move.position) < pushed_threshold || !was_at_rest) return std::nullopt;
    was_at_rest = false;
    held_ = {move.slot, move.axis, move_of(move), first_repeat};
    return held_->move;
}

std::optional<MenuMove> Navigator::advance(Duration elapsed) {
    if (held_) held_->until_repeat -= elapsed;
    if (!held_ || held_->until_repeat > 0s) return std::nullopt;
    held_->until_repeat = later_repeats;
    return held_->move;
}

}  // namespace farplane::ui
