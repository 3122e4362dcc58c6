#pragma once

#include "shared/sim/world.hpp"

// A wing's order is each member's, unless the mode's script has given that ship one of its own.
namespace farplane::sim {

// The mode's order. It is in force unless the leader has overruled it.
void command_wing(World& world, WingId wing, ObjectiveId order);

// The leader's order. None, or the commander's own, hands the wing back to the commander.
void overrule_order(World& world, WingId wing, ObjectiveId order);

// With none, the ship has its wing's.
void order_ship(World& world, ShipId id, ObjectiveId order);

// No ship or wing is ordered to this objective any more.
void cancel_orders(World& world, ObjectiveId objective);

}  // namespace farplane::sim
