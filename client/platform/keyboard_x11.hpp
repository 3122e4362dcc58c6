#pragma once

#include <bitset>
#include <map>
#include <vector>

#include "client/input/input_event.hpp"

#include <X11/Xlib.h>

namespace farplane::platform {

// Turns a window's X key events into keys by position, typed text, and changes of layout.
class X11Keyboard {
public:
    X11Keyboard(Display* display, ::Window window);
    X11Keyboard(const X11Keyboard&) = delete;
    X11Keyboard& operator=(const X11Keyboard&) = delete;
    ~X11Keyboard();

    // Give it every event. Returns true for those that need no more handling.
    bool handle(XEvent& event, std::vector<input::InputEvent>& events);

    // Adds a LayoutEvent if the layout is new.
    void report_layout(std::vector<input::InputEvent>& events);

    void set_focus(bool focused);

    // Only while the player types do dead keys and input methods get to take keys.
    void set_typing(bool typing);

private:
    void open_input_method(::Window window);
    void update_input_focus();
    void press(const XKeyEvent& event, std::vector<input::InputEvent>& events);
    void type(XKeyEvent& event, std::vector<input::InputEvent>& events);

    Display* display_;
    int xkb_event_type_ = 0;
    XIM input_method_ = nullptr;
    XIC input_context_ = nullptr;
    bool focused_ = true;
    bool typing_ = false;

    bool layout_is_stale_ = true;
    std::map<unsigned, input::Key> keys_;  // by key code
    std::bitset<input::key_count> held_;
};

}  // namespace farplane::platform
