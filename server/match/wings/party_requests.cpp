#include "server/match/wings/party_requests.hpp"

#include <fmt/format.h>

#include <utility>

namespace farplane::match {

void PartyRequests::request(Connection& player, std::string_view code, Time now) {
    const ShipId id = *player.person.ship;
    const std::string wanted = Parties::code_from(code);
    // A client repeats its code with every other choice.
    if (player.party_code == wanted) return;
    player.party_code = wanted;

    waiting_.erase(id);
    if (seats_.parties().code_of(id) == wanted) return;
    leave_party(id);
    if (wanted.empty()) return;

    if (player.limits.party_changes.allow(now)) return join_party(id, wanted);
    waiting_.emplace(id, wanted);
    tell(id, "You have changed party often: you will join this one in a moment.");
}

void PartyRequests::retry(Time now) {
    std::erase_if(waiting_, [&](const auto& request) {
        const auto& [id, code] = request;
        if (!seats_[id].holder->connection->limits.party_changes.allow(now)) return false;
        join_party(id, code);
        return true;
    });
}

void PartyRequests::leave_party(ShipId id) {
    for (const ShipId member : seats_.parties().party_of(id)) {
        if (member != id) tell(member, fmt::format("{} has left your party.", seats_[id].name));
    }
    seats_.parties().remove(id);
}

void PartyRequests::join_party(ShipId id, const std::string& code) {
    Parties& parties = seats_.parties();
    if (parties.is_full(code))
        return tell(id, fmt::format("That party is full (its limit is {} players).", Parties::max_members));

    const std::span<const ShipId> members = parties.members(code);
    for (const ShipId member : members) tell(member, fmt::format("{} has joined your party.", seats_[id].name));
    if (members.empty()) {
        tell(id, "You are the first of your party here.");
    } else {
        tell(id, fmt::format("You have joined {}'s party.", seats_[members.front()].name));
    }
    parties.add(id, code);
    teams_.follow_party(id);
}

void PartyRequests::tell(ShipId id, std::string_view text) {
    const Connection* const connection = seats_[id].holder->connection;
    if (connection != nullptr && connection->state == ConnectionState::in_game)
        feeds_.tell(connection->person.peer, text);
}

}  // namespace farplane::match
