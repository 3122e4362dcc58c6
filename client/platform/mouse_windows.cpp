#include "client/platform/mouse_windows.hpp"

#include <utility>

namespace farplane::platform {
namespace {

input::PointerPosition position_in(LPARAM details) {
    return {static_cast<short>(LOWORD(details)), static_cast<short>(HIWORD(details))};
}

// A tablet, a virtual machine or a remote desktop reports where the pointer is, as a share of the screen.
input::PointerPosition position_on_screen(const RAWMOUSE& report) {
    constexpr int whole_screen = 65'535;
    const bool spans_all = (report.usFlags & MOUSE_VIRTUAL_DESKTOP) != 0;
    return {::MulDiv(report.lLastX, ::GetSystemMetrics(spans_all ? SM_CXVIRTUALSCREEN : SM_CXSCREEN), whole_screen),
            ::MulDiv(report.lLastY, ::GetSystemMetrics(spans_all ? SM_CYVIRTUALSCREEN : SM_CYSCREEN), whole_screen)};
}

void confine_pointer_to(HWND window) {
    RECT wanted{};
    ::GetClientRect(window, &wanted);
    ::MapWindowPoints(window, nullptr, reinterpret_cast<POINT*>(&wanted), 2);
    RECT present{};
    ::GetClipCursor(&present);
    if (!::EqualRect(&present, &wanted)) ::ClipCursor(&wanted);
}

}  // namespace

void WindowsMouse::capture(bool captured) {
    if (captured) confine_pointer_to(window_);
    if (std::exchange(captured_, captured) == captured) return;
    if (!captured) ::ClipCursor(nullptr);
    constexpr USHORT generic_desktop_page = 1;
    constexpr USHORT mouse_usage = 2;
    const RAWINPUTDEVICE mice{.usUsagePage = generic_desktop_page,
                              .usUsage = mouse_usage,
                              .dwFlags = captured ? 0U : RIDEV_REMOVE,
                              .hwndTarget = captured ? window_ : nullptr};
    ::RegisterRawInputDevices(&mice, 1, sizeof mice);
    position_.reset();
}

void WindowsMouse::handle(UINT message, WPARAM word, LPARAM details, std::vector<input::InputEvent>& events) {
    using enum input::MouseButton;
    const input::PointerPosition at = position_in(details);
    const input::MouseButton side_button = GET_XBUTTON_WPARAM(word) == XBUTTON1 ? back : forward;
    switch (message) {
    case WM_LBUTTONDOWN:
    case WM_LBUTTONUP: click({left, message == WM_LBUTTONDOWN, at}, word, events); break;
    case WM_RBUTTONDOWN:
    case WM_RBUTTONUP: click({right, message == WM_RBUTTONDOWN, at}, word, events); break;
    case WM_MBUTTONDOWN:
    case WM_MBUTTONUP: click({middle, message == WM_MBUTTONDOWN, at}, word, events); break;
    case WM_XBUTTONDOWN:
    case WM_XBUTTONUP: click({side_button, message == WM_XBUTTONDOWN, at}, word, events); break;
    case WM_MOUSEWHEEL: turn_wheel(GET_WHEEL_DELTA_WPARAM(word), events); break;
    case WM_MOUSEMOVE: move_to(at, events); break;
    case WM_INPUT: move_raw(reinterpret_cast<HRAWINPUT>(details), events); break;
    default: break;
    }
}

// While a button is down the window keeps the mouse's messages, so that it hears of a release outside it.
void WindowsMouse::click(input::MouseButtonEvent event, WPARAM word, std::vector<input::InputEvent>& events) {
    constexpr WPARAM any_button = MK_LBUTTON | MK_RBUTTON | MK_MBUTTON | MK_XBUTTON1 | MK_XBUTTON2;
    if ((word & any_button) != 0) {
        ::SetCapture(window_);
    } else {
        ::ReleaseCapture();
    }
    events.emplace_back(event);
}

// A touchpad or a free wheel turns by parts of a notch.
void WindowsMouse::turn_wheel(int amount, std::vector<input::InputEvent>& events) {
    unreported_turn_ += amount;
    const int notches = unreported_turn_ / WHEEL_DELTA;
    unreported_turn_ %= WHEEL_DELTA;
    if (notches != 0) events.emplace_back(input::WheelEvent{notches});
}

void WindowsMouse::move_to(input::PointerPosition to, std::vector<input::InputEvent>& events) {
    if (captured_) return;
    const input::PointerPosition from = std::exchange(position_, to).value_or(to);
    events.emplace_back(input::PointerEvent{to, to.x - from.x, to.y - from.y});
}

void WindowsMouse::move_raw(HRAWINPUT input, std::vector<input::InputEvent>& events) {
    RAWINPUT raw{};
    UINT size = sizeof raw;
    const bool was_read = ::GetRawInputData(input, RID_INPUT, &raw, &size, sizeof raw.header) <= sizeof raw;
    if (!captured_ || !was_read || raw.header.dwType != RIM_TYPEMOUSE) return;
    input::PointerEvent motion{.right = raw.data.mouse.lLastX, .down = raw.data.mouse.lLastY};
    if ((raw.data.mouse.usFlags & MOUSE_MOVE_ABSOLUTE) != 0) {
        const input::PointerPosition to = position_on_screen(raw.data.mouse);
        const input::PointerPosition from = std::exchange(position_, to).value_or(to);
        motion = {.right = to.x - from.x, .down = to.y - from.y};
    }
    if (motion.right != 0 || motion.down != 0) events.emplace_back(motion);
}

}  // namespace farplane::platform
