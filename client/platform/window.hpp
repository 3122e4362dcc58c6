#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "client/input/input_event.hpp"
#include "client/render/present.hpp"

namespace farplane::platform {

// The same size, unless the desktop is too small for it. Throws Failure where there is no display.
[[nodiscard]] render::Size fitted_to_desktop(render::Size size);

// The game's window, with its keyboard and mouse. The GPU only shows finished frames.
class Window {
public:
    // Without a size, it takes most of the desktop. Throws Failure where there is no display.
    explicit Window(const std::string& title, std::optional<render::Size> size = {}, bool full_screen = false);
    ~Window();

    [[nodiscard]] render::Size size() const;

    // The size, if the player has changed it since the last call. Going full screen does not count.
    [[nodiscard]] std::optional<render::Size> take_new_size();

    // Minimised or wholly covered, so that there is no point in drawing.
    [[nodiscard]] bool is_hidden() const;

    // All that has happened since the last call.
    [[nodiscard]] std::vector<input::InputEvent> poll();

    // On Windows, poll() does not return while the player drags the window. It then calls `step` at the rate of a
    // hidden window, so that a match can go on.
    void call_while_stalled(const std::function<void()>& step);

    // Stretches the picture to `shown`, unsmoothed, and centres it on black.
    void show(const render::RgbaImage& picture, render::Size shown);
    void show(const render::RgbaImage& picture) { show(picture, picture.size); }

    void set_full_screen(bool full_screen);

    // With it, show() waits for the display. It is off at first.
    void set_vertical_sync(bool on);

    // While the player types, dead keys and the desktop's input method compose text. Otherwise every key is a control.
    void set_typing(bool typing);

    // A captured pointer is hidden and cannot leave. It is free whenever the window lacks the focus.
    void capture_pointer(bool captured);

    // Puts off the screen saver, as a key does by itself and a pad does not.
    void keep_screen_awake();

    void copy_to_clipboard(std::string_view text);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace farplane::platform
