#pragma once

#include "shared/sim/world.hpp"

namespace farplane {

// Puts a ship somewhere, as if it had always been there.
inline void teleport(sim::World& world, ShipId id, Vec3 position) {
    world[id].flight.pose.position = position;
    sim::PositionHistory& history = world.position_histories[index_of(id)];
    history.positions.fill(position);
    history.box = Box::at(position);
}

}  // namespace farplane
