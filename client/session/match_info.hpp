#pragma once

#include <vector>

#include "shared/protocol/messages.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::session {

// The client's copy of what the server sends reliably: who plays, how the round stands, and where the battle is.
struct MatchInfo {
    sight::Roster roster;
    sim::RoundStatus status;
    std::vector<sight::Cluster> battle;

    void start_round(const protocol::RoundStart& start);

    // Throws ProtocolError for a ship class that the content lacks.
    void apply(protocol::MatchUpdate match_update, const sim::Content& content);
};

}  // namespace farplane::session
