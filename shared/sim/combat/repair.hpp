#pragma once

#include "shared/sim/world.hpp"

namespace farplane::sim {

// One hit on an ally by a weapon that repairs.
struct RepairInfo {
    EntityId repairer = EntityId::none;
    WeaponId weapon{};
    Vec3 position;
};

// Puts points back into a shield or a hull, of which `share` of `capacity` is left. Returns how many it had room for.
Fixed restore(Fixed& share, Fixed capacity, Fixed points);

// Restores a live ship's hull and then its shield, or a hard point's hull, and emits the event. Returns false, with no
// event, if there was nothing to restore.
bool apply_repair(World& world, const Rules& rules, EntityId patient, const RepairInfo& info);

}  // namespace farplane::sim
