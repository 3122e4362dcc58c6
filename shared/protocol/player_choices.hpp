#pragma once

#include <cstddef>
#include <string>

#include "shared/sim/ids.hpp"
#include "shared/sim/loadout.hpp"

namespace farplane::protocol {

inline constexpr std::size_t max_party_bytes = 64;

// What a player chooses. The roster shows what was granted.
struct PlayerChoices {
    Team team = Team::none;  // none leaves it to the server
    ClassId ship_class{};    // from the next spawn on
    bool ready = false;
    std::string party;     // those who give the same code fly together; empty for none
    sim::Loadout loadout;  // from the next spawn on

    friend bool operator==(const PlayerChoices&, const PlayerChoices&) = default;
};

}  // namespace farplane::protocol
