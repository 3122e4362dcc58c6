#pragma once

#include <array>
#include <deque>

#include "server/match/replication/encoded_message.hpp"

namespace farplane::match {

// Gathers chat into a few messages a second, each encoded once for its whole audience. The audience is a team, or
// Team::none for everyone.
class ChatBroadcaster {
public:
    // False if too many lines are waiting. The server's own are always taken.
    bool add(const sight::ChatLine& line);

    // The oldest lines that fit in one message. Null if there are none.
    [[nodiscard]] EncodedMessage take(Team audience);

private:
    std::array<std::deque<sight::ChatLine>, index_of(Team::last) + 1> waiting_;  // by audience
};

}  // namespace farplane::match
