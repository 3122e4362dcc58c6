#include "client/input/pad.hpp"

#include <array>

namespace farplane::input::pad {
namespace {

using NameByFamily = std::array<std::string_view, 3>;

constexpr std::array<NameByFamily, button_count> button_names{{
    {"A", "Cross", "B"},
    {"B", "Circle", "A"},
    {"X", "Square", "Y"},
    {"Y", "Triangle", "X"},
    {"Back", "Share", "Minus"},
    {"Guide", "PS", "Home"},
    {"Start", "Options", "Plus"},
    {"LS", "L3", "Left Stick Click"},
    {"RS", "R3", "Right Stick Click"},
    {"LB", "L1", "L"},
    {"RB", "R1", "R"},
    {"Share", "Mute", "Capture"},
    {"Paddle 1", "Paddle 1", "Paddle 1"},
    {"Paddle 2", "Paddle 2", "Paddle 2"},
    {"Paddle 3", "Paddle 3", "Paddle 3"},
    {"Paddle 4", "Paddle 4", "Paddle 4"},
    {"Touchpad", "Touchpad", "Touchpad"},
}};

constexpr NameByFamily left_trigger_names{"LT", "L2", "ZL"};
constexpr NameByFamily right_trigger_names{"RT", "R2", "ZR"};

}  // namespace

std::string_view button_name(int button, PadFamily family) {
    return button_names.at(static_cast<std::size_t>(button))[static_cast<std::size_t>(family)];
}

std::string_view axis_name(int axis, PadFamily family) {
    if (axis == left_trigger) return left_trigger_names[static_cast<std::size_t>(family)];
    if (axis == right_trigger) return right_trigger_names[static_cast<std::size_t>(family)];
    return axis < right_x ? "Left Stick" : "Right Stick";
}

}  // namespace farplane::input::pad
