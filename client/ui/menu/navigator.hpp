#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "client/input/devices.hpp"
#include "shared/system/clock.hpp"

namespace farplane::ui {

enum class MenuMove : std::uint8_t { left, right, up, down, page_up, page_down, first, last, choose, clear, back };

// The button of this joystick that chooses, clears or goes back.
[[nodiscard]] input::Control button_for(MenuMove move, const input::Joystick& joystick);

// Turns keys and any joystick into moves in a menu. They cannot be rebound, so that no binding can lock a player out.
class Navigator {
public:
    [[nodiscard]] std::optional<MenuMove> handle(const input::InputEvent& event, const input::Devices& devices);

    // A direction that is held on a joystick repeats, as a key does.
    [[nodiscard]] std::optional<MenuMove> advance(Duration elapsed);
    void stop_repeating() { held_.reset(); }

private:
    using SlotAndAxis = std::pair<int, int>;

    std::optional<MenuMove> move_axis(const input::JoystickAxisEvent& move, const input::JoystickInfo& info);

    struct Held {
        SlotAndAxis axis;
        MenuMove move{};
        Duration until_repeat{};
    };
    std::optional<Held> held_;
    std::set<SlotAndAxis> pushed_;  // these have made their move, and must come back before they make another
};

}  // namespace farplane::ui
