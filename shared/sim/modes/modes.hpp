#pragma once

#include "shared/sim/mode.hpp"

namespace farplane {

extern const Mode deathmatch_mode;
extern const Mode teams_mode;
extern const Mode capture_mode;
extern const Mode assault_mode;

}  // namespace farplane
