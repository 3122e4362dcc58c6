#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/input/input_event.hpp"
#include "client/render/present.hpp"

namespace farplane::platform {

// The game's window, and the devices that it listens to. The GPU only shows finished frames.
class Window {
public:
    // Without a size, it takes most of the desktop. Throws Failure where there is no display.
    explicit Window(std::string title, std::optional<render::Size> size = {}, bool full_screen = false);
    ~Window();

    [[nodiscard]] render::Size size() const;

    // All that has happened since the last call.
    [[nodiscard]] std::vector<input::InputEvent> poll();

    // Stretches the picture to `shown`, unsmoothed, and centres it on black. It does not wait for the display.
    void show(const render::RgbaImage& picture, render::Size shown);
    void show(const render::RgbaImage& picture) { show(picture, picture.size); }

    void set_full_screen(bool full_screen);

    // A captured pointer is hidden and cannot leave. It is free whenever the window lacks the focus.
    void capture_pointer(bool captured);

    void copy_to_clipboard(std::string_view text);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farplane::platform
