#pragma once

#include <cstdint>
#include <optional>

#include "shared/math/vec3.hpp"

namespace farplane {

enum class CueKind : std::uint8_t {
    // In the world.
    light_shot,
    heavy_shot,
    launch,
    flare,
    impact,  // a bolt on terrain
    detonation,
    explosion,
    great_explosion,
    // In the cockpit.
    hit_confirmed,
    kill_confirmed,
    shield_hit,
    hull_hit,
    collision,
    pickup,
    spawn,
    lock_gained,
    good_news,  // an objective or a round went the pilot's way, or a round began
    bad_news,
};

// Something audible that began this frame. What lasts, such as an engine or a missile warning, is in the Sight.
struct Cue {
    CueKind kind{};
    std::optional<Vec3> position;  // none for what has no direction
};

}  // namespace farplane
