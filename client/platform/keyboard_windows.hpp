#pragma once

#include <bitset>
#include <vector>

#include "client/input/input_event.hpp"
#include "shared/system/windows_api.hpp"

namespace farplane::platform {

// Turns a window's key messages into keys by position, text, and the layout's labels.
class WindowsKeyboard {
public:
    explicit WindowsKeyboard(HWND window);

    void handle(UINT message, WPARAM word, LPARAM details, std::vector<input::InputEvent>& events);

    // Reports what Windows sends no message for. Call it in each frame.
    void poll(std::vector<input::InputEvent>& events);

    void forget_held_keys() { held_.reset(); }
    void set_typing(bool typing);

private:
    void report_layout(std::vector<input::InputEvent>& events);
    void press(input::Key key, bool down, std::vector<input::InputEvent>& events);
    void type(wchar_t unit, std::vector<input::InputEvent>& events);

    HWND window_;
    HKL reported_layout_ = nullptr;
    bool typing_ = false;
    std::bitset<input::key_count> held_;
    wchar_t high_surrogate_ = 0;  // the first half of a character, until the second comes
};

}  // namespace farplane::platform
