#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Any ship that is not of its team can take it. Gives EntityId::none when every id is in use.
EntityId add_beacon(World& world, const Rules& rules, Team team, Vec3 home);

// Null unless the id is a beacon's.
[[nodiscard]] Beacon* find_beacon(World& world, EntityId id);

// Frees its carrier, if it has one, and emits no event.
void send_home(World& world, const Beacon& beacon);

void remove_beacon(World& world, EntityId id);

// Lets ships take, carry, drop, return and capture the beacons. It emits an event for each, and scores nothing.
void run_beacons(World& world, const Rules& rules);

}  // namespace farplane::sim
