#include "server/match/seats/teams.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace farplane::match {

// A seat that is being kept counts, so that a lost link does not set off two moves.
int Teams::count_on(Team team) const {
    const auto counts = [&](ShipId id) { return seats_.team_of(id) == team && !seats_[id].scripted; };
    return static_cast<int>(std::ranges::count_if(seats_.ids(), counts));
}

bool Teams::may_join(ShipId id, Team team) const {
    if (team == Team::none || settings_.arrangement) return true;
    int with = 1;
    int against = 0;
    for (const ShipId other : seats_.ids()) {
        if (other == id || !seats_[other].holder) continue;
        if (seats_.team_of(other) == team) ++with;
        if (seats_.team_of(other) == opponent_of(team)) ++against;
    }
    const int ai = std::max(static_cast<int>(settings_.fill) - with - against, 0);
    return with <= against + ai + 1;
}

std::optional<std::string_view> Teams::request(ShipId id, Team team, Time now) {
    SeatHolder& holder = *seats_[id].holder;

    // A client repeats its choice of team with every change of class or readiness, which must not undo a move.
    const bool is_new = std::exchange(holder.wanted_team, team) != team;
    if (!is_new || team == Team::none || team == seats_.team_of(id) || !rules_.mode().has_teams) return std::nullopt;

    std::optional<std::string_view> refusal;
    if (settings_.arrangement) {
        refusal = "The teams of this match are fixed.";
    } else if (holder.team_locked) {
        refusal = "An admin has put you on this team.";
    } else if (world_[id].team_fixed) {
        refusal = "This mode chooses your team.";
    } else if (!may_join(id, team)) {
        refusal = "That team has too many players.";
    } else if (!holder.connection->limits.team_changes.allow(now)) {
        refusal = "Wait a little before you change team again.";
    }
    if (refusal) {
        holder.wanted_team = Team::none;
    } else {
        sim::set_team(world_, rules_, id, team);
    }
    return refusal;
}

void Teams::follow_arrangement() {
    if (!settings_.arrangement) return;
    for (const ShipId id : seats_.ids()) {
        if (!seats_[id].holder || seats_.team_of(id) == Team::none) continue;
        const Team team = settings_.arrangement->team_of(seats_[id].holder->key);
        if (team != Team::none) sim::set_team(world_, rules_, id, team);
    }
}

void Teams::assign(ShipId id, Team team) {
    if (!world_.has(id) || !rules_.mode().has_teams || team == Team::none) return;
    if (std::optional<SeatHolder>& holder = seats_[id].holder) holder->team_locked = true;
    sim::set_team(world_, rules_, id, team);
}

bool Teams::can_be_moved(ShipId id, bool even_if_flying) const {
    const sim::ShipStatus& status = world_[id].status;
    if (seats_[id].holder->team_locked) return false;
    if (!status.alive || world_.round.phase == sim::Phase::warm_up) return true;
    return even_if_flying && !status.carrying && world_.round.phase == sim::Phase::playing;
}

std::vector<ShipId> Teams::balance() {
    if (settings_.arrangement) return {};
    const int red = count_on(Team::red);
    const int blue = count_on(Team::blue);
    const Team larger = red > blue ? Team::red : Team::blue;
    auto moves = static_cast<std::size_t>(std::abs(red - blue) / 2);

    // With nobody on the other side, there is no death to wait for.
    const bool waited_enough = uneven_since_ && world_.tick - *uneven_since_ >= longest_wait_for_a_death;
    const bool even_if_flying = std::min(red, blue) == 0 || waited_enough;

    std::vector<ShipId> people;
    for (const ShipId id : seats_.ids()) {
        if (moves == 0) break;
        if (!world_.has(id) || seats_.team_of(id) != larger || world_[id].scripted || world_[id].team_fixed) continue;
        if (seats_[id].ai) {
            sim::set_team(world_, rules_, id, opponent_of(larger));
            --moves;
        } else if (can_be_moved(id, even_if_flying)) {
            people.push_back(id);
        }
    }

    std::ranges::sort(people, std::greater(), [&](ShipId id) { return std::pair(seats_[id].holder->arrived, id); });
    people.resize(std::min(people.size(), moves));
    for (const ShipId id : people) sim::set_team(world_, rules_, id, opponent_of(larger));

    if (people.size() == moves) {
        uneven_since_.reset();
    } else if (!uneven_since_) {
        uneven_since_ = world_.tick;
    }
    return people;
}

std::vector<ShipId> Teams::spare_ai(std::size_t count) const {
    std::array<std::vector<ShipId>, sim::kind_count<Team>> ai;
    for (const ShipId id : seats_.ids()) {
        if (seats_[id].ai && !seats_[id].scripted) ai[index_of(seats_.team_of(id))].push_back(id);
    }
    int red_lead = count_on(Team::red) - count_on(Team::blue);

    std::vector<ShipId> spare;
    while (spare.size() < count) {
        const Team larger = red_lead > 0 ? Team::red : Team::blue;
        Team from = larger;
        if (ai[index_of(from)].empty()) from = opponent_of(larger);
        if (ai[index_of(from)].empty()) from = Team::none;
        spare.push_back(ai[index_of(from)].back());
        ai[index_of(from)].pop_back();
        if (from != Team::none) red_lead += from == Team::red ? -1 : 1;
    }
    return spare;
}

}  // namespace farplane::match
