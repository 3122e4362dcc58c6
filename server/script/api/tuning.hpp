#pragma once

#include <lua.h>

#include "shared/sim/data/tuning.hpp"

namespace farplane::script {

// Pushes `game.tuning`: the tables of tuning.toml that are about scoring and the built-in modes, with the file's keys.
void push_tuning(lua_State* lua, const sim::Tuning& tuning);

}  // namespace farplane::script
