#include <exception>
#include <optional>
#include <utility>

#include "client/platform/frame_pacer.hpp"
#include "client/platform/keyboard_windows.hpp"
#include "client/platform/mouse_windows.hpp"
#include "client/platform/native_window.hpp"
#include "shared/system/windows_api.hpp"

#include <commctrl.h>
#include <dwmapi.h>

namespace farplane::platform {
namespace {

constexpr UINT_PTR stall_timer = 1;

// The program's own icon, which SFML's class of window lacks.
void show_program_icon(HWND window) {
    constexpr int first_icon = 1;
    for (const auto& [use, metric] : {std::pair<WPARAM, int>(ICON_SMALL, SM_CXSMICON), {ICON_BIG, SM_CXICON}}) {
        const int side = ::GetSystemMetrics(metric);
        const HANDLE icon =
            ::LoadImageW(::GetModuleHandleW(nullptr), MAKEINTRESOURCEW(first_icon), IMAGE_ICON, side, side, 0);
        ::SendMessageW(window, WM_SETICON, use, reinterpret_cast<LPARAM>(icon));
    }
}

// As it is on another virtual desktop.
bool is_cloaked(HWND window) {
    DWORD cloaked = 0;
    return ::DwmGetWindowAttribute(window, DWMWA_CLOAKED, &cloaked, sizeof cloaked) == S_OK && cloaked != 0;
}

}  // namespace

// It sees each of the window's messages before SFML does, and passes them all on.
struct NativeWindow::State {
    HWND window;
    WindowsKeyboard keyboard{window};
    WindowsMouse mouse{window};

    std::vector<input::InputEvent> events;
    bool focused = true;
    bool wants_pointer = false;
    // A click on the title bar or the border gives the focus too, and must not be dragged into the window.
    bool focusing_click_is_held = false;
    std::optional<WINDOWPLACEMENT> before_full_screen;

    std::function<void()> while_stalled;
    bool stalled = false;
    std::exception_ptr error;  // which cannot be thrown through Windows' own code

    static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM word, LPARAM details, UINT_PTR /*id*/,
                                       DWORD_PTR self) {
        State& state = *reinterpret_cast<State*>(self);
        try {
            state.keyboard.handle(message, word, details, state.events);
            state.mouse.handle(message, word, details, state.events);
            state.handle(message, word, details);
        } catch (...) {
            state.error = std::current_exception();
        }
        return ::DefSubclassProc(window, message, word, details);
    }

    void handle(UINT message, WPARAM word, LPARAM details) {
        switch (message) {
        case WM_MOUSEACTIVATE: focusing_click_is_held = LOWORD(details) != HTCLIENT; break;
        case WM_SETFOCUS:
        case WM_KILLFOCUS: set_focus(message == WM_SETFOCUS); break;
        case WM_ENTERSIZEMOVE:
        case WM_ENTERMENULOOP: set_stalled(true); break;
        case WM_EXITSIZEMOVE:
        case WM_EXITMENULOOP: set_stalled(false); break;
        case WM_TIMER:
            if (word == stall_timer && stalled && while_stalled && !error) while_stalled();
            break;
        default: break;
        }
    }

    void set_focus(bool gained) {
        if (std::exchange(focused, gained) == gained) return;
        keyboard.forget_held_keys();
        update_capture();
        events.emplace_back(input::FocusEvent{focused});
    }

    // Windows runs a loop of its own while the window is dragged or its menu is open, and only timers get through.
    void set_stalled(bool now_stalled) {
        stalled = now_stalled;
        update_capture();
        if (stalled) {
            constexpr UINT interval_ms = 1000 / hidden_frame_rate;
            ::SetTimer(window, stall_timer, interval_ms, nullptr);
        } else {
            ::KillTimer(window, stall_timer);
        }
    }

    void update_capture() {
        const bool button_is_down = ::GetAsyncKeyState(VK_LBUTTON) < 0 || ::GetAsyncKeyState(VK_RBUTTON) < 0;
        if (!button_is_down) focusing_click_is_held = false;
        mouse.capture(wants_pointer && focused && !stalled && !focusing_click_is_held && !::IsIconic(window));
    }

    void set_frame(bool shown) const {
        const LONG_PTR style = ::GetWindowLongPtrW(window, GWL_STYLE);
        ::SetWindowLongPtrW(window, GWL_STYLE, shown ? style | WS_OVERLAPPEDWINDOW : style & ~WS_OVERLAPPEDWINDOW);
    }

    void cover_the_monitor() {
        WINDOWPLACEMENT placement{.length = sizeof placement};
        ::GetWindowPlacement(window, &placement);
        before_full_screen = placement;
        MONITORINFO monitor{.cbSize = sizeof monitor};
        ::GetMonitorInfoW(::MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), &monitor);
        const RECT& all = monitor.rcMonitor;
        set_frame(false);
        ::SetWindowPos(window, HWND_TOP, all.left, all.top, all.right - all.left, all.bottom - all.top,
                       SWP_FRAMECHANGED);
    }

    void return_to_window() {
        if (!before_full_screen) return;
        set_frame(true);
        ::SetWindowPlacement(window, &*before_full_screen);
        ::SetWindowPos(window, nullptr, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED);
        before_full_screen.reset();
    }
};

NativeWindow::NativeWindow(std::uintptr_t handle) : state_(new State{reinterpret_cast<HWND>(handle)}) {
    ::SetWindowSubclass(state_->window, State::on_message, 0, reinterpret_cast<DWORD_PTR>(state_.get()));
    show_program_icon(state_->window);
    // A window can open behind the one that the player is working in.
    state_->set_focus(::GetFocus() == state_->window);
}

NativeWindow::~NativeWindow() { ::RemoveWindowSubclass(state_->window, State::on_message, 0); }

std::vector<input::InputEvent> NativeWindow::poll() {
    for (MSG message{}; ::PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE);) {
        ::TranslateMessage(&message);
        ::DispatchMessageW(&message);
    }
    if (state_->error) std::rethrow_exception(std::exchange(state_->error, nullptr));
    state_->keyboard.poll(state_->events);
    return std::exchange(state_->events, {});
}

void NativeWindow::call_while_stalled(const std::function<void()>& step) { state_->while_stalled = step; }

bool NativeWindow::is_hidden() const {
    return ::IsIconic(state_->window) || !::IsWindowVisible(state_->window) || is_cloaked(state_->window);
}

// SFML's own full screen changes the display's mode, holds the pointer even in a menu, and needs a new window.
void NativeWindow::set_full_screen(bool full_screen) {
    if (full_screen) {
        state_->cover_the_monitor();
    } else {
        state_->return_to_window();
    }
}

void NativeWindow::capture_pointer(bool captured) {
    state_->wants_pointer = captured;
    state_->update_capture();
}

void NativeWindow::keep_screen_awake() { ::SetThreadExecutionState(ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED); }

void NativeWindow::set_typing(bool typing) { state_->keyboard.set_typing(typing); }

}  // namespace farplane::platform
