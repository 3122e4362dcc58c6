#pragma once

#include <filesystem>
#include <vector>

#include "client/input/joystick_info.hpp"

namespace farplane::platform {

// What each axis of a joystick is, in SDL's order, which SDL itself does not tell. Empty if the system cannot say.
[[nodiscard]] std::vector<input::AxisUsage> read_axis_usages(const std::filesystem::path& device);

}  // namespace farplane::platform
