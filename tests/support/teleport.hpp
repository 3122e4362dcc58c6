#pragma once

#include "shared/sim/world.hpp"

namespace farplane {

// Puts a ship somewhere, as if it had always been there.
inline void teleport(sim::World& world, ShipId id, Vec3 position) {
    world[id].flight.pose.position = position;
    world.position_histories[index_of(id)].positions.fill(position);
}

}  // namespace farplane
