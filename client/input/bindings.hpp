#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/input/action.hpp"
#include "client/input/control.hpp"
#include "client/input/joysticks.hpp"

namespace farplane::input {

// Which controls do what. A control does one thing in flight, and may do another in a replay.
class Bindings {
public:
    static constexpr std::size_t max_per_action = 3;

    [[nodiscard]] const std::vector<Control>& operator[](Action action) const {
        return controls_[static_cast<std::size_t>(action)];
    }

    [[nodiscard]] std::optional<Action> action_of(const Control& control, bool in_replay) const;

    // Makes the control the action's first. If another action had it, that one loses it and is returned.
    std::optional<Action> add(Action action, const Control& control);

    // What choosing a control in the menu does: it replaces the action's others on the same kind of device, and an
    // axis's other direction goes to the opposite action.
    std::optional<Action> rebind(Action action, const Control& control);

    void clear(Action action) { of(action).clear(); }

    friend bool operator==(const Bindings&, const Bindings&) = default;

private:
    std::vector<Control>& of(Action action) { return controls_[static_cast<std::size_t>(action)]; }

    std::array<std::vector<Control>, action_count> controls_;
};

enum class Preset : std::uint8_t { mouse, trackpad, keyboard, gamepad, hotas };
enum class KeyboardLayout : std::uint8_t { qwerty, azerty, dvorak };

inline constexpr std::array<std::string_view, 5> preset_names{"mouse", "trackpad", "keyboard", "gamepad", "HOTAS"};
inline constexpr std::array<std::string_view, 3> keyboard_layout_names{"QWERTY", "AZERTY", "Dvorak"};

[[nodiscard]] constexpr bool needs_joystick(Preset preset) {
    return preset == Preset::gamepad || preset == Preset::hotas;
}

// Keys lie under the same fingers on every layout. A joystick preset binds those that are plugged in now, on top of
// the keyboard's.
[[nodiscard]] Bindings preset_bindings(Preset preset, KeyboardLayout layout, const Joysticks& joysticks = {});

}  // namespace farplane::input
