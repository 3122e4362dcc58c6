#pragma once

#include <cstddef>
#include <map>

#include "shared/net/security/keys.hpp"
#include "shared/sim/round/round.hpp"

namespace farplane::match {

// What an arranged match puts in the place of the host's settings. While there is one:
//
// - Only those who have a team here may play, and only on that team. Everyone else is made a spectator. There is no AI.
// - Each round begins with a warm-up that is held.
// - A player who leaves during play keeps their seat for the round, and gets their ship back as it was.
// - Spectators see everything late, and only other spectators hear them.
struct Arrangement {
    std::map<net::PublicKey, Team> teams;
    std::size_t team_size = 0;  // how many of a team may have seats at once
    sim::RoundSetup limits;     // as in MatchSettings, but its seed is not read either
    Ticks spectator_delay{};

    [[nodiscard]] Team team_of(const net::PublicKey& key) const {
        const auto found = teams.find(key);
        return found != teams.end() ? found->second : Team::none;
    }
};

}  // namespace farplane::match
