#pragma once

#include <span>

#include "client/audio/mixer.hpp"
#include "client/view/sound_event.hpp"
#include "shared/sight/sight.hpp"
#include "shared/system/clock.hpp"

namespace farplane::ui {

void play_sound_events(std::span<const view::SoundEvent> sound_events, const Pose& listener, audio::Mixer& mixer);

// What the own ship sounds like: its engine, and the beeps of locks and missiles.
class ShipSounds {
public:
    // With no time elapsed, as in a pause, the ship is silent. The volume is the engine's, from 0 to 1.
    void update(const sight::Sight& sight, Duration elapsed, float engine_volume, audio::Mixer& mixer);

private:
    Duration since_beep_{};
    bool was_cruising_ = false;
};

}  // namespace farplane::ui
