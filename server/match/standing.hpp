#pragma once

#include "shared/sight/roster.hpp"

namespace farplane {

// One line of a round's results.
struct Standing {
    RosterEntry entry;
    bool left = false;  // they gave up their seat before the end
};

}  // namespace farplane
