#pragma once

#include <vector>

#include "shared/protocol/messages.hpp"
#include "shared/sim/content.hpp"

namespace farplane {

// What the server's reliable messages have said: who plays, how the round stands, and where the battle is.
struct NoticeBoard {
    Roster roster;
    RoundStatus status;
    std::vector<Cluster> battle;

    void start_round(const RoundStart& start);

    // Throws ProtocolError for a ship class that the content lacks.
    void post(Bulletin bulletin, const Content& content);
};

}  // namespace farplane
