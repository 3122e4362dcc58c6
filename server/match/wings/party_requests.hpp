#pragma once

#include <map>
#include <string>
#include <string_view>

#include "server/match/replication/feeds.hpp"
#include "server/match/seats/teams.hpp"

namespace farplane::match {

// Puts each player into the party whose code they give, and tells its members who has come and gone.
class PartyRequests {
public:
    PartyRequests(Seats& seats, Teams& teams, Feeds& feeds) : seats_(seats), teams_(teams), feeds_(feeds) {}

    // For a player who is in the game. An empty code is no party. Joining one can change a player's team, and codes
    // must not be guessed quickly, so a request past the limit waits for `retry`.
    void request(Connection& player, std::string_view code, Time now);

    // Call it a few times a second.
    void retry(Time now);

    // For when a player's connection has closed.
    void forget(ShipId id) { waiting_.erase(id); }

private:
    void leave_party(ShipId id);
    void join_party(ShipId id, const std::string& code);
    void tell(ShipId id, std::string_view text);

    Seats& seats_;
    Teams& teams_;
    Feeds& feeds_;
    std::map<ShipId, std::string> waiting_;  // and the codes that they gave
};

}  // namespace farplane::match
