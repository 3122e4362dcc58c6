#pragma once

#include <string_view>

#include "shared/math/random.hpp"

// Whether every loadout and every job is worth choosing.

namespace farplane {

// Duels every loadout against all the others, so many times each at first, and then looks harder at the best.
void report_loadouts(Random& seeds, int duels_each = 100);

// How high each class finishes in its team, over some whole rounds of one mode and size.
void report_ranks(Random& seeds, std::string_view mode, int players, int rounds);

// The same for each mode with jobs other than killing, and each size.
void report_ranks(Random& seeds);

}  // namespace farplane
