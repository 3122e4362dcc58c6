#pragma once

#include "shared/sight/roster.hpp"

namespace farplane::match {

// One line of a round's results.
struct Standing {
    sight::RosterEntry entry;
    bool left = false;  // they gave up their seat before the end
};

}  // namespace farplane::match
