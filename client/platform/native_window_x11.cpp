#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "client/platform/native_window.hpp"
#include "shared/system/error.hpp"

// Xlib's macros must come after all other headers.
#include "client/platform/keyboard_x11.hpp"
#include "client/platform/mouse_x11.hpp"

#include <X11/Xatom.h>

namespace farplane::platform {
namespace {

using Connection = std::unique_ptr<Display, decltype(&XCloseDisplay)>;

Connection connect_to_display() {
    Connection connection(XOpenDisplay(nullptr), XCloseDisplay);
    if (!connection) throw Failure("cannot open the display a second time, for the keyboard and the mouse");
    return connection;
}

bool property_lists(Display* display, ::Window window, const char* property, const char* wanted) {
    constexpr long max_atoms = 1024;
    Atom type = None;
    int format = 0;
    unsigned long count = 0;
    unsigned long bytes_left = 0;
    unsigned char* data = nullptr;
    XGetWindowProperty(display, window, XInternAtom(display, property, False), 0, max_atoms, False, XA_ATOM, &type,
                       &format, &count, &bytes_left, &data);
    if (!data) return false;
    const std::span atoms(reinterpret_cast<const Atom*>(data), count);
    const bool is_listed = std::ranges::count(atoms, XInternAtom(display, wanted, False)) > 0;
    XFree(data);
    return is_listed;
}

}  // namespace

// It has a connection of its own to the X server, so SFML's reading of events does not disturb it.
struct NativeWindow::State {
    ::Window window;
    Connection connection = connect_to_display();
    Display* display = connection.get();
    X11Keyboard keyboard{display, window};
    X11Mouse mouse{display, window};

    std::vector<input::InputEvent> events;
    bool focused = true;
    bool wants_pointer = false;
    bool mapped = true;
    bool covered = false;
    bool minimised = false;
    std::optional<XWindowAttributes> before_full_screen;  // only where there is no window manager to remember it

    void set_focus(bool gained) {
        if (std::exchange(focused, gained) == gained) return;
        keyboard.set_focus(focused);
        mouse.capture(wants_pointer && focused);
        events.emplace_back(input::FocusEvent{focused});
    }

    void handle(const XEvent& event) {
        switch (event.type) {
        case FocusIn:
        case FocusOut: set_focus(event.type == FocusIn); break;
        case MapNotify: mapped = true; break;
        case UnmapNotify:
            mapped = false;
            mouse.capture(false);
            break;
        case VisibilityNotify: covered = event.xvisibility.state == VisibilityFullyObscured; break;
        case PropertyNotify:
            if (event.xproperty.atom != XInternAtom(display, "_NET_WM_STATE", False)) break;
            minimised = property_lists(display, window, "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN");
            break;
        default: break;
        }
    }

    void ask_window_manager_for_full_screen(bool full_screen) const {
        constexpr long from_an_application = 1;
        XEvent request{};
        request.xclient = {.type = ClientMessage,
                           .window = window,
                           .message_type = XInternAtom(display, "_NET_WM_STATE", False),
                           .format = 32};
        request.xclient.data.l[0] = full_screen ? 1 : 0;
        request.xclient.data.l[1] = static_cast<long>(XInternAtom(display, "_NET_WM_STATE_FULLSCREEN", False));
        request.xclient.data.l[3] = from_an_application;
        XSendEvent(display, DefaultRootWindow(display), False, SubstructureNotifyMask | SubstructureRedirectMask,
                   &request);
    }

    void cover_the_screen(bool full_screen) {
        XWindowAttributes place{};
        if (full_screen) {
            XGetWindowAttributes(display, window, &before_full_screen.emplace());
            XGetWindowAttributes(display, DefaultRootWindow(display), &place);
        } else if (before_full_screen) {
            place = *before_full_screen;
        } else {
            return;
        }
        XMoveResizeWindow(display, window, place.x, place.y, static_cast<unsigned>(place.width),
                          static_cast<unsigned>(place.height));
    }
};

NativeWindow::NativeWindow(std::uintptr_t handle) : state_(new State{handle}) {
    XSelectInput(state_->display, state_->window,
                 KeyPressMask | KeyReleaseMask | FocusChangeMask | StructureNotifyMask | VisibilityChangeMask |
                     PropertyChangeMask);
    // A window can open behind the one that the player is working in. With no window manager, the focus is nobody's.
    ::Window focus = None;
    int unused = 0;
    XGetInputFocus(state_->display, &focus, &unused);
    state_->set_focus(focus == state_->window || focus == PointerRoot);
}

NativeWindow::~NativeWindow() = default;

std::vector<input::InputEvent> NativeWindow::poll() {
    std::vector<input::InputEvent>& events = state_->events;
    state_->keyboard.report_layout(events);
    while (XPending(state_->display) > 0) {
        XEvent event;
        XNextEvent(state_->display, &event);
        if (state_->keyboard.handle(event, events)) continue;
        state_->mouse.handle(event, events);
        state_->handle(event);
    }
    return std::exchange(events, {});
}

bool NativeWindow::is_hidden() const { return !state_->mapped || state_->covered || state_->minimised; }

// SFML's own full screen holds the pointer even in a menu, and needs a new window.
void NativeWindow::set_full_screen(bool full_screen) {
    Display* display = state_->display;
    if (property_lists(display, DefaultRootWindow(display), "_NET_SUPPORTED", "_NET_WM_STATE_FULLSCREEN")) {
        state_->ask_window_manager_for_full_screen(full_screen);
    } else {
        state_->cover_the_screen(full_screen);
    }
    XSync(display, False);
}

void NativeWindow::capture_pointer(bool captured) {
    state_->wants_pointer = captured;
    state_->mouse.capture(captured && state_->focused && state_->mapped);
}

void NativeWindow::keep_screen_awake() { XResetScreenSaver(state_->display); }

// X11 never holds up a program.
void NativeWindow::call_while_stalled(const std::function<void()>& /*step*/) {}

void NativeWindow::set_typing(bool typing) { state_->keyboard.set_typing(typing); }

}  // namespace farplane::platform
