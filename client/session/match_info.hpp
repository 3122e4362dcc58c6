#pragma once

#include "shared/protocol/messages.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::session {

// The client's copy of what the server sends reliably: who plays, and how the round stands.
struct MatchInfo {
    sight::Roster roster;
    sim::RoundStatus status;
    std::vector<sim::Objective> objectives;
    std::vector<sim::RadioLine> radio;
    std::vector<sim::Call> calls;

    void start_round(const protocol::RoundStart& start);

    // Throws ProtocolError for the score of nobody. The content is null while it is still on its way, and then `fit_to`
    // must come before the roster is shown.
    void apply(protocol::MatchUpdate match_update, const sim::Content* content);

    // A line can be from before the pack changed, and name a class that is gone. It shows the first until it is
    // renewed.
    void fit_to(const sim::Content& content);

    void apply(protocol::ObjectiveUpdate update);
};

}  // namespace farplane::session
