#pragma once

#include <cstdint>
#include <string_view>

namespace farplane::input {

// Decides what a pad's buttons are called. Pads of other makers use Xbox's names.
enum class PadFamily : std::uint8_t { xbox, playstation, nintendo };

// The standard numbers of a pad's controls. Its D-pad is its one hat.
namespace pad {

// A trigger rests at -1.
enum Axis : std::uint8_t { left_x, left_y, right_x, right_y, left_trigger, right_trigger, axis_count };

// The four face buttons go by position: `south` is A on an Xbox pad, and B on a Switch pad.
// clang-format off
enum Button : std::uint8_t {
    south, east, west, north, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder,
    share, paddle_1, paddle_2, paddle_3, paddle_4, touchpad, button_count,
};
// clang-format on

[[nodiscard]] constexpr bool is_trigger(int axis) { return axis == left_trigger || axis == right_trigger; }

[[nodiscard]] std::string_view button_name(int button, PadFamily family);

// "Left Stick" for both of that stick's axes, or the trigger's name.
[[nodiscard]] std::string_view axis_name(int axis, PadFamily family);

}  // namespace pad
}  // namespace farplane::input
