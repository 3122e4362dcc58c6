#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "client/input/input_event.hpp"

#include <X11/Xlib.h>
#include <X11/extensions/XInput2.h>

namespace farplane::platform {

// Turns a window's X pointer events into clicks and motion, which is raw while the pointer is captured.
class X11Mouse {
public:
    X11Mouse(Display* display, ::Window window);

    void handle(XEvent& event, std::vector<input::InputEvent>& events);

    // Capturing fails while another program holds the pointer, so call it in each frame.
    void capture(bool captured);

private:
    // One of a device's two axes.
    struct Valuator {
        std::optional<double> pixels_per_unit;  // only if it reports positions, as a tablet or a virtual machine does
        std::optional<double> last_position;
    };
    using Valuators = std::array<Valuator, 2>;

    void handle_extension_event(const XGenericEventCookie& cookie, std::vector<input::InputEvent>& events);
    void move_to(input::PointerPosition to, std::vector<input::InputEvent>& events);
    void move_raw(const XIRawEvent& motion, std::vector<input::InputEvent>& events);
    Valuators& valuators_of(int device);

    Display* display_;
    ::Window window_;
    int extension_ = 0;
    bool captured_ = false;
    std::optional<input::PointerPosition> position_;
    std::map<int, Valuators> devices_;
    std::array<double, 2> unreported_{};  // raw motion of less than a count
};

}  // namespace farplane::platform
