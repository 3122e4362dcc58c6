#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "shared/math/vec3.hpp"
#include "shared/sim/ids.hpp"

namespace farplane::view {

enum class SpectatorCamera : std::uint8_t { director, follow, orbit, free };

// In the order of the values.
inline constexpr std::array<std::string_view, 4> spectator_camera_names{"director", "follow", "orbit", "free"};

// What a watcher holds this frame. The axes run from -1 to 1, with the signs of an Input's. Pitch and yaw also turn
// the orbit and the tactical map, and `move.z` zooms them.
struct CameraControls {
    SpectatorCamera camera = SpectatorCamera::director;
    EntityId subject = EntityId::none;  // to follow or orbit; with none, the one that was last in view
    Fixed pitch;
    Fixed yaw;
    Fixed roll;
    Vec3 move;  // right, up, forward
    bool fast = false;
    bool map = false;          // a pilot has the tactical map too
    bool look_behind = false;  // a pilot's only
};

}  // namespace farplane::view
