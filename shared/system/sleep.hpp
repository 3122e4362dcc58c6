#pragma once

#include "shared/system/clock.hpp"

namespace farplane::inline system {

// For a loop that keeps a rate. On Windows, the standard library's counts in whole milliseconds and spins for the rest.
void sleep_until(Time time);

}  // namespace farplane::inline system
