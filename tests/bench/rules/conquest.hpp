#pragma once

#include "shared/math/random.hpp"

namespace farplane {

// Whole rounds of conquest among so many AI pilots: how they end, how the front moves, and what a life in them is like.
void report_conquest(int players, int rounds, Random& seeds);

// Rounds in which some wings take no notice of their orders, and fight the nearest enemy instead.
void report_orders(Random& seeds);

}  // namespace farplane
