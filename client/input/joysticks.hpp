#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "client/input/control.hpp"

namespace farplane::input {

// How one axis responds. The numbers are percentages.
struct AxisTuning {
    static constexpr int max_dead_zone = 50;

    int dead_zone = 10;
    int curve = 30;  // from linear to cubic
    bool inverted = false;

    friend bool operator==(AxisTuning, AxisTuning) = default;
};

// From -1 to 1, and rising from zero at the edge of the dead zone.
[[nodiscard]] double apply_tuning(double position, AxisTuning tuning);

struct Joystick {
    JoystickId id;
    std::string name;
    std::array<std::optional<double>, joystick_axes> axes;  // empty where it has no such axis
};

// The joysticks that are plugged in now, by slot, and where their axes are.
class Joysticks {
public:
    void handle(const InputEvent& event);

    [[nodiscard]] const std::map<int, Joystick>& plugged() const { return plugged_; }
    [[nodiscard]] const Joystick* in_slot(int slot) const;
    [[nodiscard]] const Joystick* find(const JoystickId& id) const;
    [[nodiscard]] std::optional<double> position(const JoystickId& id, int axis) const;

private:
    std::map<int, Joystick> plugged_;
};

}  // namespace farplane::input
