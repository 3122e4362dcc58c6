#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "client/input/joystick_info.hpp"
#include "client/input/keyboard_layout.hpp"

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

// Comes before the first key, and again whenever the desktop's layout changes.
struct LayoutEvent {
    KeyboardLayout layout;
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

// While the pointer is captured, the motion is the mouse's own counts, with no acceleration and no bound. Otherwise it
// is in the desktop's pixels.
struct PointerEvent {
    PointerPosition at;
    int right = 0;
    int down = 0;
};

struct WheelEvent {
    int notches = 0;  // + is away from the player
};

// A slot is a number that stands for one joystick or pad while it is plugged in.
struct JoystickPlugEvent {
    int slot = 0;
    bool plugged = true;
    JoystickInfo info;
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

using InputEvent =
    std::variant<KeyEvent, LayoutEvent, TextEvent, PasteEvent, MouseButtonEvent, PointerEvent, WheelEvent,
                 JoystickPlugEvent, JoystickAxisEvent, JoystickButtonEvent, FocusEvent, CloseEvent>;

[[nodiscard]] inline bool is_from_joystick(const InputEvent& event) {
    return std::holds_alternative<JoystickAxisEvent>(event) || std::holds_alternative<JoystickButtonEvent>(event);
}

}  // namespace farplane::input
