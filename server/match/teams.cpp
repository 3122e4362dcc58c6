#include "server/match/teams.hpp"

#include <cstdlib>

namespace farplane {
namespace {

// A seat that is kept counts, so that a lost link does not set off two moves.
int red_lead(const MatchState& match) {
    int lead = 0;
    for (const RosterEntry& entry : match.roster) lead += (entry.team == Team::red) - (entry.team == Team::blue);
    return lead;
}

}  // namespace

bool may_join(const MatchState& match, ShipId id, Team team) {
    int lead = 1;
    int people = 1;
    for (std::size_t i = 0; i < match.roster.size(); ++i) {
        const RosterEntry& entry = match.roster[i];
        if (i == index_of(id) || entry.team == Team::none || entry.seat == Seat::ai) continue;
        lead += entry.team == team ? 1 : -1;
        ++people;
    }
    return lead - std::max(static_cast<int>(match.settings.fill) - people, 0) <= 1;
}

void change_team(MatchState& match, ShipId id, Team team) {
    if (!match.rules.mode().has_teams || team == Team::none) return;
    match.roster[index_of(id)].team = team;
    if (match.world.has(id) && match.world[id].condition.team != team) set_team(match.world, match.rules, id, team);
}

std::optional<ShipId> balance_teams(MatchState& match) {
    const int lead = red_lead(match);
    const Team larger = lead > 0 ? Team::red : Team::blue;
    int moves = std::abs(lead) / 2;
    std::optional<ShipId> newest;
    for (std::size_t i = 0; i < match.roster.size() && moves > 0; ++i) {
        const auto id = static_cast<ShipId>(i);
        if (match.roster[i].team != larger || !match.world.has(id)) continue;
        if (match.roster[i].seat == Seat::ai) {
            change_team(match, id, opponent_of(larger));
            --moves;
        } else if (!match.occupants[i].placed &&
                   (!match.world[id].condition.alive || match.world.round.phase == Phase::warm_up)) {
            if (!newest || match.occupants[i].arrived >= match.occupants[index_of(*newest)].arrived) newest = id;
        }
    }
    if (moves == 0 || !newest) return std::nullopt;
    change_team(match, *newest, opponent_of(larger));
    return newest;
}

ShipId most_spare_ai(const MatchState& match) {
    const Team larger = red_lead(match) > 0 ? Team::red : Team::blue;
    std::optional<std::size_t> spare;
    for (std::size_t i = 0; i < match.roster.size(); ++i) {
        if (match.roster[i].seat != Seat::ai) continue;
        if (!spare || match.roster[i].team == larger || match.roster[*spare].team != larger) spare = i;
    }
    return static_cast<ShipId>(*spare);
}

}  // namespace farplane
