#pragma once

#include <optional>

#include "shared/sim/world.hpp"

namespace farplane::sim {

// Nothing if there are max_zones already.
[[nodiscard]] std::optional<ZoneId> add_zone(World& world);

// No ship is told that it has exited.
void remove_zone(World& world, ZoneId id);

// Counts the ships in each zone, repairs those that it is to repair, and adds a trigger for each that has entered or
// exited one. A ship that dies exits.
void run_zones(World& world, const Rules& rules);

}  // namespace farplane::sim
