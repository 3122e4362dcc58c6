#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// A turret, a generator or a core. Gives EntityId::none when every id is in use.
EntityId add_hard_point(World& world, const Rules& rules, ContactKind kind, Team team, const Pose& pose);

// A turret that fires this gun on vessels, generators and cores, and on nothing else.
EntityId add_battery(World& world, WeaponId gun, Team team, const Pose& pose);

// Those of the flagships, if the mode has any. Each core is invulnerable until the mode's script says otherwise.
void add_flagship_hard_points(World& world, const Rules& rules);

}  // namespace farplane::sim
