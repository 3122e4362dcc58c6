#pragma once

#include <cstdint>
#include <string_view>

namespace farplane::input {

// A key by its position, named after what a US keyboard has there. `w` is the key that AZERTY labels Z.
// clang-format off
enum class Key : std::uint8_t {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit_0, digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9,
    escape, left_control, left_shift, left_alt, left_system, right_control, right_shift, right_alt, right_system, menu,
    left_bracket, right_bracket, semicolon, comma, period, quote, slash, backslash, grave, equals, minus,
    space, enter, backspace, tab, page_up, page_down, end, home, insert, del,
    pad_plus, pad_minus, pad_star, pad_slash, left, right, up, down,
    pad_0, pad_1, pad_2, pad_3, pad_4, pad_5, pad_6, pad_7, pad_8, pad_9, pad_period, caps_lock,
    iso_extra,  // beside the left Shift, on keyboards that have it
    f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15, pause,
};
// clang-format on

inline constexpr int key_count = static_cast<int>(Key::pause) + 1;

// As written in the settings file. The player sees KeyboardLayout::label_of.
[[nodiscard]] std::string_view name_of(Key key);

}  // namespace farplane::input
