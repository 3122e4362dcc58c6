#pragma once

#include "shared/protocol/messages.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::session {

// The client's copy of what the server sends reliably: who plays, and how the round stands.
struct MatchInfo {
    sight::Roster roster;
    sim::RoundStatus status;

    void start_round(const protocol::RoundStart& start);

    // Throws ProtocolError for a ship class that the content lacks, or the score of nobody.
    void apply(protocol::MatchUpdate match_update, const sim::Content& content);
};

}  // namespace farplane::session
