#pragma once

#include <string_view>
#include <vector>

#include "client/input/input_event.hpp"

namespace farplane::input {

using Events = std::vector<InputEvent>;

// What each device reports as it is plugged in.

inline JoystickPlugEvent gamepad(int slot, PadFamily family = PadFamily::xbox, const char* model = "045e:028e") {
    const AxisInfo trigger{.rest = -1};
    return {
        slot, true, {model, "Wireless Controller", family, {{}, {}, {}, {}, trigger, trigger}, 1, pad::button_count}};
}

inline JoystickPlugEvent stick(int slot) {
    using enum AxisUsage;
    return {slot, true, {"044f:b10a", "T.16000M", {}, {{x}, {y}, {rz}, {throttle, 1}}, 1, 16}};
}

inline JoystickPlugEvent throttle(int slot) {
    using enum AxisUsage;
    return {slot, true, {"044f:b687", "TWCS Throttle", {}, {{x}, {y}, {z, 1}}, 1, 14}};
}

// From the symbols on the keys that a US keyboard labels A to Z, and then on its semicolon and comma.
inline KeyboardLayout layout_with(std::u32string_view symbols) {
    KeyboardLayout layout;
    for (int key = 0; const char32_t symbol : symbols.substr(0, 26)) layout.symbols[static_cast<Key>(key++)] = symbol;
    layout.symbols[Key::semicolon] = symbols.at(26);
    layout.symbols[Key::comma] = symbols.at(27);
    if (symbols.find(U'A') != std::u32string_view::npos) layout.latin_symbols = layout.symbols;
    return layout;
}

inline KeyboardLayout azerty() { return layout_with(U"QBCDEFGHIJKL,NOPARSTUVZXYWM;"); }
inline KeyboardLayout qwertz() { return layout_with(U"ABCDEFGHIJKLMNOPQRSTUVWXZYÖ,"); }
inline KeyboardLayout russian() { return layout_with(U"ФИСВУАПРШОЛДЬТЩЗЙКЫЕГМЦЧНЯЖБ"); }

}  // namespace farplane::input
