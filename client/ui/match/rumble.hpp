#pragma once

#include <optional>
#include <span>

#include "client/input/joystick_info.hpp"
#include "client/view/sound_event.hpp"

namespace farplane::ui {

// What a pad does for one frame's sounds: the strongest of those that happen to the player's own ship. `strength` is
// from 0 to 1.
[[nodiscard]] std::optional<input::Rumble> rumble_for(std::span<const view::SoundEvent> sounds, bool was_destroyed,
                                                      double strength);

}  // namespace farplane::ui
