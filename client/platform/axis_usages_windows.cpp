#include <array>

#include "client/platform/axis_usages.hpp"
#include "shared/system/windows_api.hpp"

extern "C" {
#include <hidsdi.h>
}

namespace farplane::platform {
namespace {

struct HidAxis {
    USAGE page;
    USAGE usage;
    input::AxisUsage meaning;
};

// In the order in which DirectInput, and so SDL, numbers axes: X, Y, Z, the three rotations, and then the sliders. It
// takes a wheel for X, an accelerator for Y, and a rudder or a brake for the rotation about Z.
constexpr std::array<HidAxis, 13> axes_in_order{{
    {HID_USAGE_PAGE_GENERIC, 0x30, input::AxisUsage::x},
    {HID_USAGE_PAGE_SIMULATION, 0xC8, input::AxisUsage::wheel},
    {HID_USAGE_PAGE_GENERIC, 0x31, input::AxisUsage::y},
    {HID_USAGE_PAGE_SIMULATION, 0xC4, input::AxisUsage::gas},
    {HID_USAGE_PAGE_GENERIC, 0x32, input::AxisUsage::z},
    {HID_USAGE_PAGE_GENERIC, 0x33, input::AxisUsage::rx},
    {HID_USAGE_PAGE_GENERIC, 0x34, input::AxisUsage::ry},
    {HID_USAGE_PAGE_GENERIC, 0x35, input::AxisUsage::rz},
    {HID_USAGE_PAGE_SIMULATION, 0xBA, input::AxisUsage::rudder},
    {HID_USAGE_PAGE_SIMULATION, 0xC5, input::AxisUsage::brake},
    {HID_USAGE_PAGE_SIMULATION, 0xBB, input::AxisUsage::throttle},
    {HID_USAGE_PAGE_GENERIC, 0x36, input::AxisUsage::throttle},  // a slider, named as on Linux
    {HID_USAGE_PAGE_GENERIC, 0x37, input::AxisUsage::rudder},    // a dial, likewise
}};

std::vector<HIDP_VALUE_CAPS> reported_values(const std::filesystem::path& device) {
    const OwnedHandle file = own_handle(
        ::CreateFileW(device.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
    PHIDP_PREPARSED_DATA description = nullptr;
    if (!file || !::HidD_GetPreparsedData(file.get(), &description)) return {};
    HIDP_CAPS totals{};
    ::HidP_GetCaps(description, &totals);
    USHORT count = totals.NumberInputValueCaps;
    std::vector<HIDP_VALUE_CAPS> values(count);
    if (::HidP_GetValueCaps(HidP_Input, values.data(), &count, description) != HIDP_STATUS_SUCCESS) count = 0;
    ::HidD_FreePreparsedData(description);
    values.resize(count);
    return values;
}

bool describes(const HIDP_VALUE_CAPS& value, const HidAxis& axis) {
    if (value.UsagePage != axis.page) return false;
    if (!value.IsRange) return value.NotRange.Usage == axis.usage;
    return value.Range.UsageMin <= axis.usage && axis.usage <= value.Range.UsageMax;
}

}  // namespace

std::vector<input::AxisUsage> read_axis_usages(const std::filesystem::path& device) {
    const std::vector<HIDP_VALUE_CAPS> values = reported_values(device);
    std::vector<input::AxisUsage> usages;
    for (const HidAxis& axis : axes_in_order) {
        for (const HIDP_VALUE_CAPS& value : values) {
            if (describes(value, axis)) usages.push_back(axis.meaning);
        }
    }
    return usages;
}

}  // namespace farplane::platform
