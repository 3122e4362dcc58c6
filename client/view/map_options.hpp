#pragma once

#include <string>
#include <vector>

#include "shared/sight/objectives.hpp"
#include "shared/sim/wings/spawn_choice.hpp"

// What a pilot can choose on the tactical map. A spectator can choose nothing.

namespace farplane::view {

struct SpawnOption {
    sim::SpawnChoice choice;
    Vec3 position;
};

// The places where the own team spawns, nearest to the pilot's order first, and then the wing mates who are flying.
[[nodiscard]] std::vector<SpawnOption> spawn_options(const sight::Sight& sight);

// Where the pilot may send the wing, by id. Only its leader may.
[[nodiscard]] std::vector<sight::Goal> order_options(const sight::Sight& sight);

}  // namespace farplane::view
