#pragma once

#include "shared/sim/ids.hpp"

namespace farplane::protocol {

// What a player chooses. The roster shows what was granted.
struct PlayerChoices {
    Team team = Team::none;  // none leaves it to the server
    ClassId ship_class{};    // from the next spawn on
    bool ready = false;

    friend bool operator==(const PlayerChoices&, const PlayerChoices&) = default;
};

}  // namespace farplane::protocol
