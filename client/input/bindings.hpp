#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/input/action.hpp"
#include "client/input/control.hpp"
#include "client/input/devices.hpp"

namespace farplane::input {

// Which controls do what. A control does one thing in flight, and may do another in a replay.
class Bindings {
public:
    static constexpr std::size_t max_per_action = 6;

    [[nodiscard]] const std::vector<Control>& operator[](Action action) const {
        return controls_[static_cast<std::size_t>(action)];
    }

    // Never Action::slide, which is held beside whatever else its control does.
    [[nodiscard]] std::optional<Action> action_of(const Control& control, bool in_replay) const;

    // Makes the control the action's first. If another action had it, that one loses it and is returned.
    std::optional<Action> add(Action action, const Control& control);

    // What choosing a control in the menu does: it replaces the action's others on the same kind of device, and an
    // axis's other direction goes to the opposite action.
    std::optional<Action> rebind(Action action, const Control& control);

    // Makes the control the action's last, unless the action is full or any action has the control.
    void add_if_free(Action action, const Control& control);

    void remove(Action action, const Control& control) { std::erase(of(action), control); }
    void clear(Action action) { of(action).clear(); }

    friend bool operator==(const Bindings&, const Bindings&) = default;

private:
    std::vector<Control>& of(Action action) { return controls_[static_cast<std::size_t>(action)]; }

    std::array<std::vector<Control>, action_count> controls_;
};

enum class Preset : std::uint8_t { mouse, trackpad, keyboard, gamepad, hotas };

inline constexpr std::array<std::string_view, 5> preset_names{"mouse", "trackpad", "keyboard", "gamepad", "HOTAS"};

// False for the gamepad and HOTAS presets while no such device is plugged in.
[[nodiscard]] bool is_available(Preset preset, const Devices& devices);

// Every preset binds the keyboard and any pad. The HOTAS preset adds the stick and throttle that are plugged in now.
[[nodiscard]] Bindings preset_bindings(Preset preset, const Devices& devices = {});

}  // namespace farplane::input
