#pragma once

#include <map>
#include <optional>
#include <set>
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

// By Control::whole_axis().
using AxisTunings = std::map<Control, AxisTuning>;

// From -1 to 1, and rising from zero at the edge of the dead zone.
[[nodiscard]] double apply_tuning(double position, AxisTuning tuning);

// How far a pedal or a lever has gone toward the end that `sign` names, from 0 to 1.
[[nodiscard]] constexpr double travel_toward(int sign, double position) { return (position * sign + 1) / 2; }

struct Joystick {
    JoystickId id;
    JoystickInfo info;
    std::map<int, double> positions;  // by axis, the hats' too
    std::set<int> held_buttons;
};

// What the player has at hand: the keyboard's layout, the joysticks that are plugged in, and which was used last.
class Devices {
public:
    void handle(const InputEvent& event);

    [[nodiscard]] const std::map<int, Joystick>& joysticks() const { return joysticks_; }  // by slot
    [[nodiscard]] const Joystick* in_slot(int slot) const;

    // Of several pads, the one in use.
    [[nodiscard]] const Joystick* find(const JoystickId& id) const;
    [[nodiscard]] std::optional<double> position(const JoystickId& id, int axis) const;

    // False for a control of a joystick that is unplugged, and for a button that the pad lacks.
    [[nodiscard]] bool has(const Control& control) const;

    // Nothing if the keyboard or the mouse was used last.
    [[nodiscard]] std::optional<int> slot_in_use() const { return slot_in_use_; }
    [[nodiscard]] const Joystick* joystick_in_use() const { return slot_in_use_ ? in_slot(*slot_in_use_) : nullptr; }

    // In the words of the player's own keyboard and pad.
    [[nodiscard]] std::string label_of(const Control& control) const;

private:
    void plug(const JoystickPlugEvent& event);
    void move_axis(const JoystickAxisEvent& event);
    void press_button(const JoystickButtonEvent& event);

    KeyboardLayout layout_;
    std::map<int, Joystick> joysticks_;
    std::optional<int> slot_in_use_;
};

}  // namespace farplane::input
