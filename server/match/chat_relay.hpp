#pragma once

#include <optional>
#include <string_view>

#include "server/match/connections/connections.hpp"
#include "server/match/observers.hpp"
#include "server/match/replication/feeds.hpp"

namespace farplane::match {

// Passes chat on, once it has been cleaned, limited, and shown to the observers, which take commands out of it.
class ChatRelay {
public:
    ChatRelay(Connections& connections, Feeds& feeds, const Observers& observers)
        : connections_(connections), feeds_(feeds), observers_(observers) {}

    void relay(Connection& speaker, Team team, const protocol::Say& said, Time now);

    // A line from the server to everyone.
    void announce(std::string_view text);

private:
    bool broadcast(const sight::ChatLine& line, std::optional<net::PeerId> speaker);

    Connections& connections_;
    Feeds& feeds_;
    const Observers& observers_;
};

}  // namespace farplane::match
