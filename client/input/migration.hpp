#pragma once

#include "client/input/bindings.hpp"

// Farplane 1.0 named a key by its symbol, and a joystick's controls by the numbers of the device's Linux driver. What
// such a name means depends on the device, so it is kept as a legacy control until the device is seen.

namespace farplane::input {

// Each legacy key becomes the position that has its symbol in this layout.
void migrate_keys(const KeyboardLayout& layout, Bindings& bindings);

// Renumbers the legacy controls and tunings of a joystick that has just been plugged in.
void migrate_joystick(const Joystick& joystick, Bindings& bindings, AxisTunings& tunings);

}  // namespace farplane::input
