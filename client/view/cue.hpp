#pragma once

#include <optional>

#include "client/audio/sound.hpp"
#include "shared/math/vec3.hpp"

namespace farplane {

// Something audible that began this frame. What lasts, such as an engine or a missile warning, is in the Sight.
struct Cue {
    Sound sound{};
    std::optional<Vec3> position;  // none for what has no direction
};

}  // namespace farplane
