#pragma once

#include "shared/math/random.hpp"
#include "shared/sim/data/content.hpp"
#include "shared/sim/loadout.hpp"

namespace farplane::pilot {

// Any loadout that makes sense: two different guns, of which one can hurt a hull. If a standard gun repairs, that is
// what the class is for, and it stays.
[[nodiscard]] sim::Loadout choose_loadout(const sim::Content& content, const sim::ShipClass& ship_class, Random random);

}  // namespace farplane::pilot
