#pragma once

#include <cstdint>
#include <optional>

#include "client/input/input_event.hpp"
#include "shared/system/clock.hpp"

namespace farplane {

enum class MenuMove : std::uint8_t { left, right, up, down, page_up, page_down, first, last, choose, clear, back };

// Reads keys and any joystick as moves in a menu. These are fixed, so that no binding can lock a player out.
class Navigator {
public:
    [[nodiscard]] std::optional<MenuMove> handle(const InputEvent& event);

    // A direction that is held on a joystick repeats, as a key does.
    [[nodiscard]] std::optional<MenuMove> advance(Duration elapsed);
    void stop_repeating() { held_.reset(); }

private:
    std::optional<MenuMove> push(const JoystickAxisEvent& move);

    struct Held {
        int slot = 0;
        int axis = 0;
        MenuMove move{};
        Duration until_repeat{};
    };
    std::optional<Held> held_;
    std::uint64_t centred_ = 0;  // a bit for each slot and axis that was last seen at rest
};

}  // namespace farplane
