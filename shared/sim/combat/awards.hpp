#pragma once

#include "shared/sim/world.hpp"

// Who earns points, and how many.

namespace farplane::sim {

// The one way in which a ship earns points. A fraction is carried over until it makes a whole one. It does nothing once
// the round is decided.
void award_points(World& world, ShipId id, Job job, Fixed points);

// The functions below are told what has happened, and pay whoever has earned by it. An `actor` may be any entity, or
// none: only a ship that is present is paid.

// It pays nobody yet, but may come to be an assist, or to be repaired.
void note_attack(World& world, const Rules& rules, EntityId actor, Team actors_team, ShipId victim, Fixed damage);

// Counts the kill, and pays the killer and those who assisted.
void award_kill(World& world, const Rules& rules, EntityId actor, ShipId victim);

// After damage to a hard point, which may have destroyed it.
void award_strike(World& world, const Rules& rules, EntityId actor, const WorldObject& part, Fixed damage);

// Of a ship's damage only what enemies did is paid for, so that two friends cannot make work for each other.
void award_repair(World& world, const Rules& rules, EntityId actor, EntityId patient, Fixed restored);

}  // namespace farplane::sim
