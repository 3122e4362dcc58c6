#pragma once

#include <algorithm>

#include "shared/system/clock.hpp"
#include "shared/system/sleep.hpp"

namespace farplane::platform {

// A hidden window draws nothing. Its loop goes on at this rate, which keeps a link up and the sound playing.
inline constexpr int hidden_frame_rate = 30;

// Caps a loop's frame rate by sleeping. A late frame is not made up for.
class FramePacer {
public:
    // Returns the time of the new frame. A rate of 0 is no cap.
    Time wait(int frames_per_second) {
        if (frames_per_second > 0) {
            due_ = std::max(due_ + Duration(std::chrono::seconds(1)) / frames_per_second, Clock::now());
            sleep_until(due_);
        }
        return Clock::now();
    }

private:
    Time due_;
};

}  // namespace farplane::platform
