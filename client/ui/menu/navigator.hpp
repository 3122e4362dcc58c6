#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "client/input/input_event.hpp"
#include "shared/system/clock.hpp"

namespace farplane::ui {

enum class MenuMove : std::uint8_t { left, right, up, down, page_up, page_down, first, last, choose, clear, back };

// Turns keys and any joystick into moves in a menu. They cannot be rebound, so that no binding can lock a player out.
class Navigator {
public:
    [[nodiscard]] std::optional<MenuMove> handle(const input::InputEvent& event);

    // A direction that is held on a joystick repeats, as a key does.
    [[nodiscard]] std::optional<MenuMove> advance(Duration elapsed);
    void stop_repeating() { held_.reset(); }

private:
    std::optional<MenuMove> move_axis(const input::JoystickAxisEvent& move);

    struct Held {
        int slot = 0;
        int axis = 0;
        MenuMove move{};
        Duration until_repeat{};
    };
    std::optional<Held> held_;
    std::array<std::array<bool, input::joystick_axes>, input::max_joysticks> at_rest_{};  // by slot and axis
};

}  // namespace farplane::ui
