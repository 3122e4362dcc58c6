#pragma once

#include "shared/sim/physics/terrain.hpp"

// Keeps cameras out of rocks and hulls, from inside which there is nothing to see but the backs of walls.

namespace farplane::view {

// A hangar or a tunnel is not inside.
[[nodiscard]] bool is_inside_terrain(const sim::Terrain& terrain, Vec3 point);

// The point itself if it is in the open, and otherwise a place just outside that is near to it.
[[nodiscard]] Vec3 outside_terrain(const sim::Terrain& terrain, Vec3 point);

}  // namespace farplane::view
