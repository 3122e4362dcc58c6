#pragma once

#include <array>

#include "shared/sim/ids.hpp"
#include "shared/sim/job.hpp"
#include "shared/sim/tick.hpp"

namespace farplane::sim {

// One enemy's recent hits on a ship.
struct Attack {
    EntityId attacker = EntityId::none;
    Ticks last_hit{};
    Fixed damage;
};

// What a ship has earned, and what others can earn from it. Few ticks touch it, so it is kept apart from the Ship.
// Its times count from the start of the round's phase, which a pause holds back.
struct Ledger {
    static constexpr std::size_t attacks_remembered = 8;

    Earnings earnings;  // since the ship was added
    Fixed fraction;     // of a point, which its Score does not show yet

    std::array<Attack, attacks_remembered> attacks;  // in this life
    Fixed battle_damage;                             // that enemies have done in this life, and nobody has repaired
    Ticks last_supplied{};

    void end_life() {
        attacks = {};
        battle_damage = {};
    }
};

}  // namespace farplane::sim
