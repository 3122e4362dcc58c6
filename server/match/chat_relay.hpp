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
    ChatRelay(Connections& connections, Feeds& feeds, const sim::World& world, const Observers& observers)
        : connections_(connections), feeds_(feeds), world_(world), observers_(observers) {}

    void relay(Connection& speaker, const protocol::Say& said, Time now);

    // A line from the server to everyone.
    void announce(std::string_view text);

private:
    bool broadcast(const sight::ChatLine& line, std::optional<net::PeerId> speaker);

    Connections& connections_;
    Feeds& feeds_;
    const sim::World& world_;
    const Observers& observers_;
};

}  // namespace farplane::match
