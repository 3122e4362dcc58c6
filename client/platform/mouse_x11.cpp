#include <cmath>
#include <initializer_list>
#include <span>
#include <utility>

#include "shared/system/error.hpp"

// Xlib's macros must come after all other headers.
#include "client/platform/mouse_x11.hpp"

namespace farplane::platform {
namespace {

void select_events(Display* display, ::Window window, int devices, std::initializer_list<int> types) {
    std::array<unsigned char, XIMaskLen(XI_LASTEVENT)> bits{};
    for (const int type : types)
        bits.at(static_cast<std::size_t>(type / 8)) |= static_cast<unsigned char>(1U << (type % 8));
    XIEventMask mask{devices, static_cast<int>(bits.size()), bits.data()};
    XISelectEvents(display, window, &mask, 1);
}

void report_button(unsigned number, bool down, input::PointerPosition at, std::vector<input::InputEvent>& events) {
    using enum input::MouseButton;
    static const std::map<unsigned, input::MouseButton> buttons{
        {1, left}, {2, middle}, {3, right}, {8, back}, {9, forward}};
    constexpr unsigned wheel_up = 4;
    constexpr unsigned wheel_down = 5;
    if (const auto found = buttons.find(number); found != buttons.end()) {
        events.emplace_back(input::MouseButtonEvent{found->second, down, at});
    } else if (down && (number == wheel_up || number == wheel_down)) {
        events.emplace_back(input::WheelEvent{number == wheel_up ? 1 : -1});
    }
}

}  // namespace

// Only one connection can ask for a window's core button events, and SFML's has. XInput's take their place.
X11Mouse::X11Mouse(Display* display, ::Window window) : display_(display), window_(window) {
    int unused = 0;
    int major = 2;
    int minor = 2;
    if (!XQueryExtension(display, "XInputExtension", &extension_, &unused, &unused) ||
        XIQueryVersion(display, &major, &minor) != Success) {
        throw Failure("the display has no XInput 2, which the game needs for the mouse");
    }
    select_events(display, window, XIAllMasterDevices, {XI_ButtonPress, XI_ButtonRelease, XI_Motion});
    select_events(display, DefaultRootWindow(display), XIAllDevices, {XI_HierarchyChanged});
}

void X11Mouse::capture(bool captured) {
    if (captured == captured_) return;
    const ::Window root = DefaultRootWindow(display_);
    if (captured) {
        constexpr unsigned buttons = ButtonPressMask | ButtonReleaseMask;
        const int result =
            XGrabPointer(display_, window_, False, buttons, GrabModeAsync, GrabModeAsync, window_, None, CurrentTime);
        if (result != GrabSuccess) return;
        select_events(display_, root, XIAllMasterDevices, {XI_RawMotion});
    } else {
        select_events(display_, root, XIAllMasterDevices, {});
        XUngrabPointer(display_, CurrentTime);
    }
    XFlush(display_);
    captured_ = captured;
    position_.reset();
    devices_.clear();
}

// While the pointer is grabbed, its buttons come as core events.
void X11Mouse::handle(XEvent& event, std::vector<input::InputEvent>& events) {
    if (event.type == ButtonPress || event.type == ButtonRelease) {
        report_button(event.xbutton.button, event.type == ButtonPress, {event.xbutton.x, event.xbutton.y}, events);
    } else if (event.type == GenericEvent && event.xcookie.extension == extension_ &&
               XGetEventData(display_, &event.xcookie)) {
        handle_extension_event(event.xcookie, events);
        XFreeEventData(display_, &event.xcookie);
    }
}

void X11Mouse::handle_extension_event(const XGenericEventCookie& cookie, std::vector<input::InputEvent>& events) {
    if (cookie.evtype == XI_HierarchyChanged) return devices_.clear();
    if (cookie.evtype == XI_RawMotion) return move_raw(*static_cast<const XIRawEvent*>(cookie.data), events);
    const auto& event = *static_cast<const XIDeviceEvent*>(cookie.data);
    const input::PointerPosition at{static_cast<int>(event.event_x), static_cast<int>(event.event_y)};
    if (cookie.evtype == XI_Motion) return move_to(at, events);
    report_button(static_cast<unsigned>(event.detail), cookie.evtype == XI_ButtonPress, at, events);
}

void X11Mouse::move_to(input::PointerPosition to, std::vector<input::InputEvent>& events) {
    if (captured_) return;
    const input::PointerPosition from = std::exchange(position_, to).value_or(to);
    events.emplace_back(input::PointerEvent{to, to.x - from.x, to.y - from.y});
}

void X11Mouse::move_raw(const XIRawEvent& motion, std::vector<input::InputEvent>& events) {
    if (!captured_ || motion.valuators.mask_len == 0) return;
    Valuators& valuators = valuators_of(motion.sourceid);
    std::array<int, 2> counts{};
    const double* value = motion.raw_values;  // one for each bit that is set in the mask
    for (std::size_t axis = 0; axis < valuators.size(); ++axis) {
        if (!XIMaskIsSet(motion.valuators.mask, axis)) continue;
        double moved = *value++;
        if (Valuator& valuator = valuators[axis]; valuator.pixels_per_unit) {
            const double position = moved * *valuator.pixels_per_unit;
            moved = position - std::exchange(valuator.last_position, position).value_or(position);
        }
        double whole = 0;
        unreported_[axis] = std::modf(unreported_[axis] + moved, &whole);
        counts[axis] = static_cast<int>(whole);
    }
    if (counts[0] != 0 || counts[1] != 0) events.emplace_back(input::PointerEvent{{}, counts[0], counts[1]});
}

// It asks about all devices, since asking about one that has just been unplugged is a fatal error.
X11Mouse::Valuators& X11Mouse::valuators_of(int device) {
    if (devices_.contains(device)) return devices_[device];
    Valuators& valuators = devices_[device];
    const Screen* screen = DefaultScreenOfDisplay(display_);
    const std::array screen_size{screen->width, screen->height};
    int count = 0;
    XIDeviceInfo* all = XIQueryDevice(display_, XIAllDevices, &count);
    for (const XIDeviceInfo& info : std::span(all, static_cast<std::size_t>(count))) {
        if (info.deviceid != device) continue;
        for (const XIAnyClassInfo* part : std::span(info.classes, static_cast<std::size_t>(info.num_classes))) {
            if (part->type != XIValuatorClass) continue;
            const auto& axis = *reinterpret_cast<const XIValuatorClassInfo*>(part);
            const auto number = static_cast<std::size_t>(axis.number);
            if (number >= valuators.size() || axis.mode != XIModeAbsolute) continue;
            valuators[number].pixels_per_unit = axis.max > axis.min ? screen_size[number] / (axis.max - axis.min) : 1;
        }
    }
    XIFreeDeviceInfo(all);
    return valuators;
}

}  // namespace farplane::platform
