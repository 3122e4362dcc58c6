#pragma once

#include <map>
#include <string>
#include <vector>

#include "client/input/input_event.hpp"

namespace farplane::input {

using Events = std::vector<InputEvent>;

// What a device reports as it is plugged in: each of its axes at rest.
inline Events plugged(int slot, const std::string& model, const std::string& name, const std::map<int, double>& rest) {
    Events events{JoystickPlugEvent{slot, true, model, name}};
    for (const auto& [axis, position] : rest) events.emplace_back(JoystickAxisEvent{slot, axis, position});
    return events;
}

inline Events gamepad(int slot) {
    return plugged(slot, "045e:028e", "X-Box 360 pad", {{0, 0.03}, {1, -0.06}, {2, -1}, {3, -1}, {4, 0.05}, {5, 0}});
}
inline Events stick(int slot) { return plugged(slot, "044f:b10a", "T.16000M", {{0, 0}, {1, 0}, {3, 0}, {4, 1}}); }
inline Events throttle(int slot) { return plugged(slot, "044f:b687", "TWCS Throttle", {{0, 0}, {1, 0}, {2, 1}}); }

}  // namespace farplane::input
