#pragma once

#include <optional>

#include "server/match/stats/player_stats.hpp"
#include "shared/net/security/keys.hpp"
#include "shared/sight/roster.hpp"

namespace farplane::match {

// The record of what one player did in a round: one line of its results.
struct Standing {
    sight::RosterEntry entry;
    std::optional<net::PublicKey> key;  // an AI has none
    PlayerStats stats;
    bool left = false;  // they gave up their seat before the end
};

}  // namespace farplane::match
