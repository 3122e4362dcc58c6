#pragma once

#include "shared/sim/round/round.hpp"

// Where the modes are in the built-in content, and in the proving ground's.

namespace farplane::built_in_mode {

inline constexpr sim::ModeId deathmatch{0};
inline constexpr sim::ModeId teams{1};
inline constexpr sim::ModeId capture{2};
inline constexpr sim::ModeId assault{3};
inline constexpr sim::ModeId conquest{4};  // not in the proving ground

inline constexpr std::size_t count = 5;

}  // namespace farplane::built_in_mode
