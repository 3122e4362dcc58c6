#pragma once

#include <optional>
#include <vector>

#include "client/input/input_event.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::platform {

// Turns a window's mouse messages into clicks and motion, which is raw while the pointer is captured.
class WindowsMouse {
public:
    explicit WindowsMouse(HWND window) : window_(window) {}
    ~WindowsMouse() { capture(false); }
    WindowsMouse(const WindowsMouse&) = delete;
    WindowsMouse& operator=(const WindowsMouse&) = delete;

    void handle(UINT message, WPARAM word, LPARAM details, std::vector<input::InputEvent>& events);

    // Windows lets the pointer go without a word, as when the window moves, so call it in each frame.
    void capture(bool captured);

private:
    void click(input::MouseButtonEvent event, WPARAM word, std::vector<input::InputEvent>& events);
    void turn_wheel(int amount, std::vector<input::InputEvent>& events);
    void move_to(input::PointerPosition to, std::vector<input::InputEvent>& events);
    void move_raw(HRAWINPUT input, std::vector<input::InputEvent>& events);

    HWND window_;
    bool captured_ = false;
    std::optional<input::PointerPosition> position_;
    int unreported_turn_ = 0;  // of the wheel, less than a notch
};

}  // namespace farplane::platform
