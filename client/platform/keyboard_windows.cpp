#include "client/platform/keyboard_windows.hpp"

#include <imm.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "shared/text/clean_text.hpp"

namespace farplane::platform {
namespace {

using input::Key;

// A scan code is a key's place on the keyboard. They count along each row.
const std::map<UINT, Key>& typing_keys_by_scan_code() {
    using enum Key;
    // clang-format off
    static const std::map<UINT, std::vector<Key>> rows{
        {0x02, {digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0, minus, equals}},
        {0x10, {q, w, e, r, t, y, u, i, o, p, left_bracket, right_bracket}},
        {0x1E, {a, s, d, f, g, h, j, k, l, semicolon, quote, grave}},
        {0x2B, {backslash, z, x, c, v, b, n, m, comma, period, slash}},
        {0x56, {iso_extra}},
    };
    // clang-format on
    static const std::map<UINT, Key> keys = [] {
        std::map<UINT, Key> each;
        for (const auto& [first, row] : rows) {
            for (UINT code = first; const Key key : row) each[code++] = key;
        }
        return each;
    }();
    return keys;
}

// By position, so that Num Lock changes nothing.
std::optional<Key> number_pad_key_at(UINT scan_code) {
    using enum Key;
    constexpr UINT first = 0x47;
    constexpr std::array keys{pad_7,    pad_8, pad_9, pad_minus, pad_4, pad_5,     pad_6,
                              pad_plus, pad_1, pad_2, pad_3,     pad_0, pad_period};
    return scan_code - first < keys.size() ? std::optional(keys[scan_code - first]) : std::nullopt;
}

// The keys that type nothing go by what they do, so that Caps Lock is Escape for one who has made it so.
std::optional<Key> function_key_for(WPARAM virtual_key) {
    using enum Key;
    // clang-format off
    static const std::map<WPARAM, Key> keys{
        {VK_ESCAPE, escape}, {VK_SPACE, space}, {VK_RETURN, enter}, {VK_BACK, backspace}, {VK_TAB, tab},
        {VK_CAPITAL, caps_lock}, {VK_APPS, menu}, {VK_PAUSE, Key::pause}, {VK_LWIN, left_system}, {VK_RWIN, right_system},
        {VK_PRIOR, page_up}, {VK_NEXT, page_down}, {VK_END, end}, {VK_HOME, home}, {VK_INSERT, insert}, {VK_DELETE, del},
        {VK_LEFT, left}, {VK_RIGHT, right}, {VK_UP, up}, {VK_DOWN, down}, {VK_MULTIPLY, pad_star}, {VK_DIVIDE, pad_slash},
    };
    // clang-format on
    if (virtual_key >= VK_F1 && virtual_key <= VK_F15) {
        return static_cast<Key>(static_cast<WPARAM>(f1) + virtual_key - VK_F1);
    }
    const auto found = keys.find(virtual_key);
    return found == keys.end() ? std::nullopt : std::optional(found->second);
}

// An extended key shares its scan code with an older one: the right Ctrl with the left, an arrow with the number pad.
std::optional<Key> key_of(WPARAM virtual_key, LPARAM details) {
    constexpr UINT right_shift_scan_code = 0x36;
    const UINT scan_code = LOBYTE(HIWORD(details));
    const bool is_extended = (HIWORD(details) & KF_EXTENDED) != 0;
    // The input method has taken the key, or it is only a way for a program to send text.
    if (virtual_key == VK_PROCESSKEY || virtual_key == VK_PACKET) return std::nullopt;
    if (virtual_key == VK_SHIFT) return scan_code == right_shift_scan_code ? Key::right_shift : Key::left_shift;
    if (virtual_key == VK_CONTROL) return is_extended ? Key::right_control : Key::left_control;
    if (virtual_key == VK_MENU) return is_extended ? Key::right_alt : Key::left_alt;
    if (!is_extended) {
        if (typing_keys_by_scan_code().contains(scan_code)) return typing_keys_by_scan_code().at(scan_code);
        if (const std::optional<Key> key = number_pad_key_at(scan_code)) return key;
    }
    return function_key_for(virtual_key);
}

// Windows sends AltGr as the left Ctrl and then, at the same moment, the right Alt.
bool next_key_is_alt_gr(HWND window) {
    MSG next{};
    return ::PeekMessageW(&next, window, WM_KEYDOWN, WM_SYSKEYUP, PM_NOREMOVE) &&
           key_of(next.wParam, next.lParam) == Key::right_alt && next.time == static_cast<DWORD>(::GetMessageTime());
}

bool is_held(int virtual_key) { return ::GetKeyState(virtual_key) < 0; }

// What a key types, or for a dead key its accent. 0 if it types nothing.
wchar_t symbol_of(HKL layout, UINT scan_code, bool shifted) {
    constexpr BYTE held = 0x80;
    constexpr UINT leave_dead_keys_alone = 4;
    std::array<BYTE, 256> keys{};
    if (shifted) keys[VK_SHIFT] = held;
    std::array<wchar_t, 8> text{};
    const UINT virtual_key = ::MapVirtualKeyExW(scan_code, MAPVK_VSC_TO_VK, layout);
    const int length =
        ::ToUnicodeEx(virtual_key, scan_code, keys.data(), text.data(), text.size(), leave_dead_keys_alone, layout);
    return length == 0 ? L'\0' : text[0];
}

// AZERTY types its digits with Shift, but its players know those keys by them.
char32_t printed_on(HKL layout, UINT scan_code) {
    const wchar_t plain = symbol_of(layout, scan_code, false);
    const wchar_t shifted = symbol_of(layout, scan_code, true);
    const bool is_digit = shifted >= L'0' && shifted <= L'9';
    const bool is_capital = ::CompareStringOrdinal(&plain, 1, &shifted, 1, TRUE) == CSTR_EQUAL;
    return is_digit || is_capital ? shifted : plain;
}

input::KeyboardLayout::Symbols symbols_of(HKL layout) {
    input::KeyboardLayout::Symbols symbols;
    for (const auto& [scan_code, key] : typing_keys_by_scan_code()) {
        if (const char32_t symbol = printed_on(layout, scan_code); symbol > U' ') symbols[key] = symbol;
    }
    return symbols;
}

input::KeyboardLayout describe_layout(HKL active) {
    std::vector<HKL> installed(static_cast<std::size_t>(::GetKeyboardLayoutList(0, nullptr)));
    ::GetKeyboardLayoutList(static_cast<int>(installed.size()), installed.data());
    input::KeyboardLayout layout{.symbols = symbols_of(active)};
    const auto is_latin_a = [](const auto& entry) { return entry.second == U'A'; };
    for (const HKL other : installed) {
        if (!std::ranges::any_of(symbols_of(other), is_latin_a)) continue;
        layout.latin_symbols = symbols_of(other);
        break;
    }
    return layout;
}

// A dead key that was pressed as a control would otherwise put its accent on the first letter of a message.
void forget_dead_key() {
    const std::array<BYTE, 256> no_keys{};
    std::array<wchar_t, 8> unused{};
    ::ToUnicode(VK_SPACE, ::MapVirtualKeyW(VK_SPACE, MAPVK_VK_TO_VSC), no_keys.data(), unused.data(), unused.size(), 0);
}

void enable_input_method(HWND window, bool enabled) {
    ::ImmAssociateContextEx(window, nullptr, enabled ? IACE_DEFAULT : 0);
}

}  // namespace

WindowsKeyboard::WindowsKeyboard(HWND window) : window_(window) { enable_input_method(window, false); }

void WindowsKeyboard::set_typing(bool typing) {
    if (std::exchange(typing_, typing) == typing) return;
    if (typing) forget_dead_key();
    enable_input_method(window_, typing);
}

void WindowsKeyboard::handle(UINT message, WPARAM word, LPARAM details, std::vector<input::InputEvent>& events) {
    if (message == WM_CHAR) return type(static_cast<wchar_t>(word), events);
    const bool down = message == WM_KEYDOWN || message == WM_SYSKEYDOWN;
    if (!down && message != WM_KEYUP && message != WM_SYSKEYUP) return;
    const std::optional<Key> key = key_of(word, details);
    if (!key || (key == Key::left_control && down && next_key_is_alt_gr(window_))) return;
    report_layout(events);
    press(*key, down, events);
}

// While both Shift keys are down, Windows tells of neither's release but the last.
void WindowsKeyboard::poll(std::vector<input::InputEvent>& events) {
    report_layout(events);
    for (const auto& [key, virtual_key] : {std::pair(Key::left_shift, VK_LSHIFT), {Key::right_shift, VK_RSHIFT}}) {
        if (held_[static_cast<std::size_t>(key)] && !is_held(virtual_key)) press(key, false, events);
    }
}

void WindowsKeyboard::report_layout(std::vector<input::InputEvent>& events) {
    const HKL active = ::GetKeyboardLayout(0);
    if (std::exchange(reported_layout_, active) != active) {
        events.emplace_back(input::LayoutEvent{describe_layout(active)});
    }
}

void WindowsKeyboard::press(Key key, bool down, std::vector<input::InputEvent>& events) {
    const auto index = static_cast<std::size_t>(key);
    const bool alt_gr = is_held(VK_RMENU) && is_held(VK_LCONTROL);
    events.emplace_back(input::KeyEvent{.key = key,
                                        .down = down,
                                        .repeat = down && held_[index],
                                        .control = is_held(VK_CONTROL) && !alt_gr,
                                        .shift = is_held(VK_SHIFT),
                                        .alt = is_held(VK_MENU) && !alt_gr});
    held_[index] = down;
}

void WindowsKeyboard::type(wchar_t unit, std::vector<input::InputEvent>& events) {
    const wchar_t high = std::exchange(high_surrogate_, IS_HIGH_SURROGATE(unit) ? unit : L'\0');
    if (IS_HIGH_SURROGATE(unit)) return;
    const std::wstring units = IS_SURROGATE_PAIR(high, unit) ? std::wstring{high, unit} : std::wstring{unit};
    for (const char32_t character : code_points(from_utf16(units))) {
        if (character >= U' ' && character != U'\x7F') events.emplace_back(input::TextEvent{character});
    }
}

}  // namespace farplane::platform
