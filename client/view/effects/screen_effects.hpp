#pragma once

#include "client/render/palette.hpp"
#include "client/view/easing.hpp"
#include "shared/math/quat.hpp"

// Camera shake and full-screen flashes.

namespace farplane::view {

// How hard the viewer is being struck, each from 0 to 1.
struct Trauma {
    Fixed blast;   // by explosions near the camera
    Fixed damage;  // by the last hit on the own ship
};

[[nodiscard]] Fixed damage_trauma(std::chrono::nanoseconds since_hit, bool shielded);

[[nodiscard]] Quat shaken(Quat orientation, Trauma trauma, ViewTime now);
[[nodiscard]] render::Palette flashed(render::Palette palette, Trauma trauma);

}  // namespace farplane::view
