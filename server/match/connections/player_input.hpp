#pragma once

#include <span>

#include "server/match/connections/connections.hpp"

namespace farplane::sim {
struct World;
}  // namespace farplane::sim

namespace farplane::match {

// Takes the next tick's input from each player's queue into `inputs`, which is by ShipId, and keeps count of how long
// each has been idle.
void take_player_inputs(Connections& connections, const sim::World& world, Ticks longest_rewind, Time now,
                        std::span<sim::Input> inputs);

}  // namespace farplane::match
