#pragma once

#include "client/audio/mood.hpp"
#include "shared/sight/sight.hpp"
#include "shared/system/clock.hpp"

namespace farplane::ui {

// Picks the music's mood from what is happening around a listener. It heats up at once, and cools a step at a time, so
// that a lull or a respawn does not break the music up.
class MatchMusic {
public:
    [[nodiscard]] audio::Mood update(const sight::Sight& sight, Vec3 listener, Duration elapsed);

private:
    audio::Mood heat_ = audio::Mood::calm;
    Duration cooler_for_{};
};

}  // namespace farplane::ui
