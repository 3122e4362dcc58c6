#include <thread>

#include "shared/system/sleep.hpp"

namespace farplane::inline system {

void sleep_until(Time time) { std::this_thread::sleep_until(time); }

}  // namespace farplane::inline system
