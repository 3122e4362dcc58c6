#include <xkbcommon/xkbcommon.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

// Xlib's macros must come after all other headers.
#include "client/platform/keyboard_x11.hpp"

#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <X11/keysym.h>

namespace farplane::platform {
namespace {

using input::Key;

// XKB names a key by its row and its place in it: AC02 is the second key of the home row.
std::optional<Key> typing_key_named(std::string_view name) {
    using enum Key;
    // clang-format off
    static const std::map<std::string_view, std::vector<Key>> rows{
        {"AE", {digit_1, digit_2, digit_3, digit_4, digit_5, digit_6, digit_7, digit_8, digit_9, digit_0, minus, equals}},
        {"AD", {q, w, e, r, t, y, u, i, o, p, left_bracket, right_bracket}},
        {"AC", {a, s, d, f, g, h, j, k, l, semicolon, quote, backslash}},
        {"AB", {z, x, c, v, b, n, m, comma, period, slash}},
    };
    // clang-format on
    if (name == "TLDE") return grave;
    if (name == "BKSL") return backslash;
    if (name == "LSGT") return iso_extra;
    const auto row = rows.find(name.substr(0, 2));
    if (row == rows.end() || name.size() != XkbKeyNameLength) return std::nullopt;
    const auto place = static_cast<std::size_t>((name[2] - '0') * 10 + (name[3] - '0') - 1);
    return place < row->second.size() ? std::optional(row->second[place]) : std::nullopt;
}

// The keys that type nothing go by what they do, so that Caps Lock is Escape for one who has made it so.
std::optional<Key> function_key_with(KeySym symbol) {
    using enum Key;
    // clang-format off
    static const std::map<KeySym, Key> keys{
        {XK_Escape, escape}, {XK_space, space}, {XK_Return, enter}, {XK_KP_Enter, enter}, {XK_BackSpace, backspace},
        {XK_Tab, tab}, {XK_Caps_Lock, caps_lock}, {XK_Menu, menu}, {XK_Pause, Key::pause},
        {XK_Control_L, left_control}, {XK_Shift_L, left_shift}, {XK_Alt_L, left_alt}, {XK_Super_L, left_system},
        {XK_Control_R, right_control}, {XK_Shift_R, right_shift}, {XK_Alt_R, right_alt}, {XK_Super_R, right_system},
        {XK_ISO_Level3_Shift, right_alt},
        {XK_Prior, page_up}, {XK_Next, page_down}, {XK_End, end}, {XK_Home, home}, {XK_Insert, insert}, {XK_Delete, del},
        {XK_Left, left}, {XK_Right, right}, {XK_Up, up}, {XK_Down, down},
        {XK_KP_Add, pad_plus}, {XK_KP_Subtract, pad_minus}, {XK_KP_Multiply, pad_star}, {XK_KP_Divide, pad_slash},
        {XK_KP_Insert, pad_0}, {XK_KP_End, pad_1}, {XK_KP_Down, pad_2}, {XK_KP_Next, pad_3}, {XK_KP_Left, pad_4},
        {XK_KP_Begin, pad_5}, {XK_KP_Right, pad_6}, {XK_KP_Home, pad_7}, {XK_KP_Up, pad_8}, {XK_KP_Prior, pad_9},
        {XK_KP_Delete, pad_period},
    };
    // clang-format on
    if (symbol >= XK_F1 && symbol <= XK_F15) return static_cast<Key>(static_cast<KeySym>(f1) + symbol - XK_F1);
    const auto found = keys.find(symbol);
    return found == keys.end() ? std::nullopt : std::optional(found->second);
}

// A copy of the server's key map. A group is one of the layouts that the desktop switches between.
class KeyMap {
public:
    explicit KeyMap(Display* display) : map_(XkbGetMap(display, XkbAllClientInfoMask, XkbUseCoreKbd)) {
        if (!map_ || XkbGetNames(display, XkbKeyNamesMask, map_.get()) != Success) {
            throw Failure("the display does not tell its keyboard's layout (XKB)");
        }
    }

    [[nodiscard]] std::map<unsigned, Key> keys_by_code() const {
        std::map<unsigned, Key> keys;
        for (unsigned code = map_->min_key_code; code <= map_->max_key_code; ++code) {
            std::optional<Key> key = typing_key(code);
            if (!key) key = function_key_with(symbol(code, 0, 0));
            if (key) keys[code] = *key;
        }
        return keys;
    }

    [[nodiscard]] input::KeyboardLayout layout(int active_group) const {
        input::KeyboardLayout layout{.symbols = symbols(active_group)};
        const auto is_latin_a = [](const auto& entry) { return entry.second == U'A'; };
        for (int group = 0; group < XkbNumKbdGroups && layout.latin_symbols.empty(); ++group) {
            if (std::ranges::any_of(symbols(group), is_latin_a)) layout.latin_symbols = symbols(group);
        }
        return layout;
    }

private:
    struct Free {
        void operator()(XkbDescPtr map) const { XkbFreeKeyboard(map, 0, True); }
    };

    [[nodiscard]] std::optional<Key> typing_key(unsigned code) const {
        const char* name = map_->names->keys[code].name;
        return typing_key_named({name, strnlen(name, XkbKeyNameLength)});
    }

    [[nodiscard]] KeySym symbol(unsigned code, int group, int level) const {
        const int groups = XkbKeyNumGroups(map_, code);
        if (groups == 0 || level >= XkbKeyGroupsWidth(map_, code)) return NoSymbol;
        return XkbKeySymEntry(map_, code, level, group % groups);
    }

    // AZERTY types its digits with Shift, but its players know those keys by them.
    [[nodiscard]] char32_t printed_on(unsigned code, int group) const {
        static const std::map<KeySym, char32_t> dead_keys{{XK_dead_grave, U'`'},
                                                          {XK_dead_acute, U'´'},
                                                          {XK_dead_circumflex, U'^'},
                                                          {XK_dead_tilde, U'~'},
                                                          {XK_dead_diaeresis, U'¨'}};
        const KeySym shifted = symbol(code, group, 1);
        const KeySym plain = shifted >= XK_0 && shifted <= XK_9 ? shifted : symbol(code, group, 0);
        if (const auto dead = dead_keys.find(plain); dead != dead_keys.end()) return dead->second;
        const bool has_capital = xkb_keysym_to_upper(static_cast<xkb_keysym_t>(plain)) == shifted;
        return xkb_keysym_to_utf32(static_cast<xkb_keysym_t>(has_capital ? shifted : plain));
    }

    [[nodiscard]] input::KeyboardLayout::Symbols symbols(int group) const {
        input::KeyboardLayout::Symbols found;
        for (unsigned code = map_->min_key_code; code <= map_->max_key_code; ++code) {
            const std::optional<Key> key = typing_key(code);
            if (key && printed_on(code, group) > U' ') found[*key] = printed_on(code, group);
        }
        return found;
    }

    std::unique_ptr<XkbDescRec, Free> map_;
};

// Xlib takes an input method's alphabet from the locale at the moment that it is opened. In the C locale, that is
// Latin-1 alone.
XIM open_in_utf8_locale(Display* display) {
    const std::string previous = std::setlocale(LC_CTYPE, nullptr);
    XIM method = nullptr;
    for (const char* locale : {"", "C.UTF-8", "en_US.UTF-8"}) {
        const char* name = std::setlocale(LC_CTYPE, locale);
        if (!name || folded(name).find("utf") == std::string::npos || !XSupportsLocale()) continue;
        // The desktop's input method, and failing that Xlib's own, which has dead keys and Compose.
        for (const char* modifiers : {"", "@im=none"}) {
            if (!method && XSetLocaleModifiers(modifiers)) method = XOpenIM(display, nullptr, nullptr, nullptr);
        }
        if (method) break;
    }
    std::setlocale(LC_CTYPE, previous.c_str());
    return method;
}

// An input method can deliver a whole sentence at once.
std::u32string composed_text(XIC context, XKeyEvent& event) {
    constexpr std::size_t usual_bytes = 64;
    std::string text(usual_bytes, '\0');
    Status status = 0;
    const auto look_up = [&] {
        const int length =
            Xutf8LookupString(context, &event, text.data(), static_cast<int>(text.size()), nullptr, &status);
        text.resize(static_cast<std::size_t>(length));
    };
    look_up();
    if (status == XBufferOverflow) look_up();
    return code_points(text);
}

std::u32string plain_text(XKeyEvent& event) {
    KeySym symbol = NoSymbol;
    XLookupString(&event, nullptr, 0, &symbol, nullptr);
    return {static_cast<char32_t>(xkb_keysym_to_utf32(static_cast<xkb_keysym_t>(symbol)))};
}

}  // namespace

X11Keyboard::X11Keyboard(Display* display, ::Window window) : display_(display) {
    if (!XkbQueryExtension(display, nullptr, &xkb_event_type_, nullptr, nullptr, nullptr)) {
        throw Failure("the display has no keyboard extension (XKB)");
    }
    constexpr unsigned map_changes = XkbNewKeyboardNotifyMask | XkbMapNotifyMask;
    XkbSelectEvents(display, XkbUseCoreKbd, map_changes, map_changes);
    XkbSelectEventDetails(display, XkbUseCoreKbd, XkbStateNotify, XkbAllStateComponentsMask, XkbGroupStateMask);
    // Otherwise each repeat of a held key comes with a release.
    XkbSetDetectableAutoRepeat(display, True, nullptr);
    open_input_method(window);
}

X11Keyboard::~X11Keyboard() {
    if (input_context_) XDestroyIC(input_context_);
    if (input_method_) XCloseIM(input_method_);
}

void X11Keyboard::open_input_method(::Window window) {
    input_method_ = open_in_utf8_locale(display_);
    if (!input_method_) return;
    // If the input method's program ends, Xlib frees both.
    const auto forget = [](XIM /*method*/, XPointer self, XPointer /*unused*/) {
        auto* keyboard = reinterpret_cast<X11Keyboard*>(self);
        keyboard->input_method_ = nullptr;
        keyboard->input_context_ = nullptr;
    };
    XIMCallback on_destroy{reinterpret_cast<XPointer>(this), forget};
    XSetIMValues(input_method_, XNDestroyCallback, &on_destroy, nullptr);
    input_context_ = XCreateIC(input_method_, XNInputStyle, XIMPreeditNothing | XIMStatusNothing, XNClientWindow,
                               window, XNFocusWindow, window, nullptr);
    update_input_focus();
}

void X11Keyboard::set_focus(bool focused) {
    focused_ = focused;
    held_.reset();
    update_input_focus();
}

void X11Keyboard::set_typing(bool typing) {
    if (std::exchange(typing_, typing) != typing) update_input_focus();
}

void X11Keyboard::update_input_focus() {
    if (!input_context_) return;
    if (focused_ && typing_) {
        XSetICFocus(input_context_);
    } else {
        XUnsetICFocus(input_context_);
    }
}

bool X11Keyboard::handle(XEvent& event, std::vector<input::InputEvent>& events) {
    if (event.type == KeyRelease) press(event.xkey, events);
    const bool is_key = event.type == KeyPress || event.type == KeyRelease;
    if ((typing_ || !is_key) && XFilterEvent(&event, None)) return true;

    if (event.type == xkb_event_type_ || event.type == MappingNotify) {
        auto& xkb_event = reinterpret_cast<XkbEvent&>(event);
        if (event.type == MappingNotify) {
            XRefreshKeyboardMapping(&event.xmapping);
        } else if (xkb_event.any.xkb_type != XkbStateNotify) {
            XkbRefreshKeyboardMapping(&xkb_event.map);
        }
        layout_is_stale_ = true;
        return true;
    }
    if (event.type == KeyPress) {
        report_layout(events);
        press(event.xkey, events);
        type(event.xkey, events);
    }
    return is_key;
}

void X11Keyboard::report_layout(std::vector<input::InputEvent>& events) {
    if (!std::exchange(layout_is_stale_, false)) return;
    XkbStateRec state{};
    XkbGetState(display_, XkbUseCoreKbd, &state);
    const KeyMap map(display_);
    keys_ = map.keys_by_code();
    events.emplace_back(input::LayoutEvent{map.layout(state.group)});
}

void X11Keyboard::press(const XKeyEvent& event, std::vector<input::InputEvent>& events) {
    const auto found = keys_.find(event.keycode);
    if (found == keys_.end()) return;
    const bool down = event.type == KeyPress;
    const auto index = static_cast<std::size_t>(found->second);
    events.emplace_back(input::KeyEvent{.key = found->second,
                                        .down = down,
                                        .repeat = down && held_[index],
                                        .control = (event.state & ControlMask) != 0,
                                        .shift = (event.state & ShiftMask) != 0,
                                        .alt = (event.state & Mod1Mask) != 0});
    held_[index] = down;
}

void X11Keyboard::type(XKeyEvent& event, std::vector<input::InputEvent>& events) {
    if ((event.state & ControlMask) != 0) return;
    // What an input method has composed comes as a press of no key.
    const bool is_composed = event.keycode == 0 && input_context_;
    for (const char32_t character : is_composed ? composed_text(input_context_, event) : plain_text(event)) {
        if (character >= U' ' && character != U'\x7F') events.emplace_back(input::TextEvent{character});
    }
}

}  // namespace farplane::platform
