#include "client/platform/display.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "shared/system/error.hpp"

#include <GL/glx.h>
#include <X11/Xlib.h>

namespace farplane::platform {

void require_display() {
    constexpr auto cure = "run it on a desktop, or see --help for what works without a window";
    const char* name = std::getenv("DISPLAY");
    if (!name || !*name) throw Failure(fmt::format("there is no display (DISPLAY is not set): {}", cure));

    // Left open: an X server that loses its last client resets, and refuses others while it does.
    Display* display = XOpenDisplay(name);
    if (!display) throw Failure(fmt::format("cannot open the display \"{}\": {}", name, cure));
    int unused = 0;
    if (!XQueryExtension(display, "GLX", &unused, &unused, &unused)) {
        throw Failure(fmt::format("the display \"{}\" has no OpenGL (GLX): {}", name, cure));
    }
    int formats = 0;
    XFree(static_cast<void*>(glXGetFBConfigs(display, DefaultScreen(display), &formats)));
    if (formats == 0) {
        throw Failure(
            fmt::format("there is no OpenGL driver for the display \"{}\": install one (on Debian, libglx-mesa0 and "
                        "libgl1-mesa-dri)",
                        name));
    }
}

}  // namespace farplane::platform
