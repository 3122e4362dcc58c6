#pragma once

#include "shared/sim/ids.hpp"

namespace farplane {

// What a player chooses. The roster shows what was granted.
struct Wishes {
    Team team = Team::none;  // none leaves it to the server
    ClassId ship_class{};    // from the next spawn on
    bool ready = false;

    friend bool operator==(const Wishes&, const Wishes&) = default;
};

}  // namespace farplane
