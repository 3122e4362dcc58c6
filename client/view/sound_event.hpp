#pragma once

#include <optional>

#include "client/audio/sound.hpp"
#include "shared/math/vec3.hpp"

namespace farplane::view {

// A one-shot sound that began this frame. Lasting ones, such as the engine or a missile warning, are not events:
// whoever plays them reads the Sight.
struct SoundEvent {
    audio::Sound sound{};
    std::optional<Vec3> position;  // none for what has no direction
};

}  // namespace farplane::view
