#pragma once

#include <optional>

#include "client/input/input_event.hpp"
#include "shared/system/clock.hpp"

namespace farplane::input {

// Picks out the click that gives a window the focus, which must not also fire a gun or press a button. A desktop may
// send that click just before the focus or just after it.
class RefocusFilter {
public:
    // Call it before each frame's events.
    void begin_frame(Time now);

    // False for such a click.
    [[nodiscard]] bool passes(const InputEvent& event);

private:
    struct Refocus {
        Time at;
        int frames_since = 0;
    };

    Time now_;
    bool focused_ = true;
    std::optional<Refocus> refocus_;  // while its click may still come
};

}  // namespace farplane::input
