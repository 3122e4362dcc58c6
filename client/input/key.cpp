#include "client/input/key.hpp"

#include <array>

namespace farplane::input {

std::string_view name_of(Key key) {
    // clang-format off
    static constexpr auto names = std::to_array<std::string_view>({
        "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
        "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
        "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
        "Escape", "Left Ctrl", "Left Shift", "Left Alt", "Left Super",
        "Right Ctrl", "Right Shift", "Right Alt", "Right Super", "Menu",
        "[", "]", "Semicolon", "Comma", "Period", "Quote", "Slash", "Backslash", "Grave", "Equals", "Minus",
        "Space", "Enter", "Backspace", "Tab", "Page Up", "Page Down", "End", "Home", "Insert", "Delete",
        "Pad +", "Pad -", "Pad *", "Pad /", "Left", "Right", "Up", "Down",
        "Pad 0", "Pad 1", "Pad 2", "Pad 3", "Pad 4", "Pad 5", "Pad 6", "Pad 7", "Pad 8", "Pad 9", "Pad .",
        "Caps Lock", "ISO Extra",
        "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "F13", "F14", "F15", "Pause",
    });
    // clang-format on
    static_assert(names.size() == key_count);
    return names[static_cast<std::size_t>(key)];
}

}  // namespace farplane::input
