#include "client/ui/menu/navigator.hpp"

#include <array>
#include <cmath>

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr Duration first_repeat = 400ms;
constexpr Duration later_repeats = 90ms;
constexpr double pushed = 0.6;
constexpr double at_rest = 0.3;

std::optional<MenuMove> move_of(const KeyEvent& key) {
    using enum MenuMove;
    switch (key.key) {
    case Key::left: return left;
    case Key::right: return right;
    case Key::up: return up;
    case Key::down: return down;
    case Key::tab: return key.shift ? up : down;
    case Key::page_up: return page_up;
    case Key::page_down: return page_down;
    case Key::home: return first;
    case Key::end: return last;
    default: break;
    }
    if (key.repeat) return std::nullopt;
    if (key.key == Key::enter) return choose;
    if (key.key == Key::del) return clear;
    if (key.key == Key::escape) return back;
    return std::nullopt;
}

}  // namespace

std::optional<MenuMove> Navigator::handle(const InputEvent& event) {
    constexpr std::array buttons{MenuMove::choose, MenuMove::back, MenuMove::clear};
    if (const auto* key = std::get_if<KeyEvent>(&event); key && key->down) return move_of(*key);
    if (const auto* move = std::get_if<JoystickAxisEvent>(&event)) return push(*move);
    if (const auto* press = std::get_if<JoystickButtonEvent>(&event);
        press && press->down && press->button < std::ssize(buttons)) {
        return buttons[static_cast<std::size_t>(press->button)];
    }
    if (std::holds_alternative<JoystickPlugEvent>(event) || std::holds_alternative<FocusEvent>(event)) held_.reset();
    return std::nullopt;
}

// The first two axes and the hat. One must be seen at rest first, as pedals and throttles rest at an end.
std::optional<MenuMove> Navigator::push(const JoystickAxisEvent& move) {
    static_assert(max_joysticks * joystick_axes <= 64);
    if (move.axis >= 2 && move.axis < first_hat_axis) return std::nullopt;
    const std::uint64_t bit = std::uint64_t{1} << (move.slot * joystick_axes + move.axis);
    if (std::abs(move.position) < at_rest) {
        centred_ |= bit;
        if (held_ && held_->slot == move.slot && held_->axis == move.axis) held_.reset();
    }
    if (std::abs(move.position) < pushed || !(centred_ & bit)) return std::nullopt;
    centred_ &= ~bit;
    held_ = {move.slot, move.axis, static_cast<MenuMove>(move.axis % 2 * 2 + (move.position > 0)), first_repeat};
    return held_->move;
}

std::optional<MenuMove> Navigator::advance(Duration elapsed) {
    if (held_) held_->until_repeat -= elapsed;
    if (!held_ || held_->until_repeat > 0s) return std::nullopt;
    held_->until_repeat = later_repeats;
    return held_->move;
}

}  // namespace farplane
