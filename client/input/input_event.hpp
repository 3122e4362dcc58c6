#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "client/input/key.hpp"

namespace farplane::input {

// Everything that a player does reaches the game as one of these, so a test can play without a window.

struct KeyEvent {
    Key key{};
    bool down = true;
    bool repeat = false;  // the key was already down
    bool control = false;
    bool shift = false;
    bool alt = false;
};

// A typed character, never a control character.
struct TextEvent {
    char32_t character = 0;
};

// Follows the Ctrl+V or Shift+Insert that asked for it.
struct PasteEvent {
    std::string text;
};

enum class MouseButton : std::uint8_t { left, right, middle, back, forward };

// In pixels from the top left of the frame last shown, whatever its scale in the window.
struct PointerPosition {
    int x = 0;
    int y = 0;
};

struct MouseButtonEvent {
    MouseButton button{};
    bool down = true;
    PointerPosition at;
};

// The motion is in the desktop's pixels, and has no bound while the pointer is captured.
struct PointerEvent {
    PointerPosition at;
    int right = 0;
    int down = 0;
};

struct WheelEvent {
    int notches = 0;  // + is away from the player
};

inline constexpr int max_joysticks = 8;
inline constexpr int joystick_axes = 8;
inline constexpr int first_hat_axis = 6;
inline constexpr int joystick_buttons = 32;

// A slot is reused once its joystick is unplugged. One that is plugged in is followed by the position of each axis.
struct JoystickPlugEvent {
    int slot = 0;
    bool plugged = true;
    std::string model;  // "044f:b10a", the USB vendor and product
    std::string name;
};

struct JoystickAxisEvent {
    int slot = 0;
    int axis = 0;
    double position = 0;  // -1 to 1
};

struct JoystickButtonEvent {
    int slot = 0;
    int button = 0;
    bool down = true;
};

struct FocusEvent {
    bool focused = true;
};

// The window's close button.
struct CloseEvent {};

using InputEvent = std::variant<KeyEvent, TextEvent, PasteEvent, MouseButtonEvent, PointerEvent, WheelEvent,
                                JoystickPlugEvent, JoystickAxisEvent, JoystickButtonEvent, FocusEvent, CloseEvent>;

}  // namespace farplane::input
