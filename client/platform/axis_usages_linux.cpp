#include <fstream>
#include <ios>

#include "client/platform/axis_usages.hpp"

namespace farplane::platform {

// The kernel lists a device's axes as a mask in hexadecimal. Its bits are in the order of AxisUsage, and so are SDL's
// axes.
std::vector<input::AxisUsage> read_axis_usages(const std::filesystem::path& device) {
    std::ifstream file(std::filesystem::path("/sys/class/input") / device.filename() / "device/capabilities/abs");
    // Where the mask takes several words, the lowest is the last.
    unsigned long long mask = 0;
    for (unsigned long long word = 0; file >> std::hex >> word;) mask = word;

    std::vector<input::AxisUsage> usages;
    constexpr int first = static_cast<int>(input::AxisUsage::x);
    for (int usage = first; usage <= static_cast<int>(input::AxisUsage::brake); ++usage) {
        const bool is_present = ((mask >> (usage - first)) & 1U) != 0;
        if (is_present) usages.push_back(static_cast<input::AxisUsage>(usage));
    }
    return usages;
}

}  // namespace farplane::platform
