#pragma once

#include <cstdint>
#include <string>

#include "shared/math/fixed.hpp"

namespace farplane::sim {

// What stands at each team's base.
enum class Bases : std::uint8_t { none, cradles, capital_ships, last = capital_ships };

// What everyone must know of a mode before a round of it begins. Its rules are in a script, which only a server has.
struct Mode {
    std::string name;
    std::string title;
    std::string goal;    // one sentence for a player
    std::string script;  // its file in modes/, such as "capture.lua"
    bool has_teams = false;
    Bases bases = Bases::none;
    std::uint8_t quick_play_turn = 0;  // the lowest comes first; 0 leaves it out of Quick play
    Fixed least_radius;                // a smaller arena is spread out to this
    Fixed least_base_distance;         // from the middle, likewise
};

// A Lua file of modes/, as text.
struct Script {
    std::string name;  // without ".lua"
    std::string source;
};

}  // namespace farplane::sim
