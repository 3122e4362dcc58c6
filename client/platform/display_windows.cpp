#include "client/platform/display.hpp"
#include "shared/system/error.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::platform {

void require_display() {
    const HWND trial = ::CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    const std::unique_ptr<HWND__, decltype(&::DestroyWindow)> owner(trial, ::DestroyWindow);
    if (!trial || !has_desktop()) {
        throw Failure("there is no display: run it on a desktop, or see --help for what works without a window");
    }
    const PIXELFORMATDESCRIPTOR wanted{
        .nSize = sizeof wanted, .nVersion = 1, .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER};
    const HDC surface = ::GetDC(trial);
    const bool has_opengl = ::ChoosePixelFormat(surface, &wanted) != 0;
    ::ReleaseDC(trial, surface);
    if (!has_opengl) throw Failure("there is no OpenGL driver for the display: install the graphics card's own driver");
}

}  // namespace farplane::platform
