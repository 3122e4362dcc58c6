#pragma once

#include <functional>

#include <memory>
#include <string>
#include <vector>

#include "client/input/input_event.hpp"
#include "client/platform/axis_usages.hpp"

namespace farplane::platform {

// Pads, sticks, throttles and pedals, through SDL and its controller database. There can be one of these at a time.
class Controllers {
public:
    using UsageReader = std::function<std::vector<input::AxisUsage>(const std::filesystem::path& device)>;

    // Throws Failure if SDL cannot watch for devices.
    explicit Controllers(UsageReader read_usages = read_axis_usages);
    Controllers(const Controllers&) = delete;
    Controllers& operator=(const Controllers&) = delete;
    ~Controllers();

    // All that has happened since the last call. The first call reports the devices that were already plugged in.
    // Throws nothing: a device that cannot be opened is left out, and named by take_problems().
    [[nodiscard]] std::vector<input::InputEvent> poll();
    [[nodiscard]] std::vector<std::string> take_problems();

    // Does nothing if the device has no motors.
    void rumble(int slot, const input::Rumble& rumble);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farplane::platform
