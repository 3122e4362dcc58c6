#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "client/input/input_event.hpp"

namespace farplane::platform {

// What SFML cannot do for a window, done with the desktop's own calls: keys by position, text in any script, raw mouse
// motion, and knowing when the window is hidden. Each desktop has its own source file for it.
class NativeWindow {
public:
    // Takes over the keyboard, the mouse and the focus of an open window, which must outlive it.
    explicit NativeWindow(std::uintptr_t handle);
    ~NativeWindow();

    // Positions are in the window's pixels.
    [[nodiscard]] std::vector<input::InputEvent> poll();

    [[nodiscard]] bool is_hidden() const;

    // These are as in Window.
    void set_full_screen(bool full_screen);
    void capture_pointer(bool captured);
    void set_typing(bool typing);
    void keep_screen_awake();
    void call_while_stalled(const std::function<void()>& step);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farplane::platform
