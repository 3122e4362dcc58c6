#pragma once

#include <cmath>

namespace farplane::inline system {

// How much CPU this process may use, in cores: those that it may run on, or its quota if that is less. Above 0.
[[nodiscard]] double cpu_allowance();

// How many threads that keeps busy. At least 1.
[[nodiscard]] inline int usable_cores() { return static_cast<int>(std::ceil(cpu_allowance())); }

}  // namespace farplane::inline system
