#pragma once

#include <vector>

#include "shared/protocol/messages.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane {

// The client's copy of what the server sends reliably: who plays, how the round stands, and where the battle is.
struct MatchInfo {
    Roster roster;
    RoundStatus status;
    std::vector<Cluster> battle;

    void start_round(const RoundStart& start);

    // Throws ProtocolError for a ship class that the content lacks.
    void apply(MatchUpdate match_update, const Content& content);
};

}  // namespace farplane
