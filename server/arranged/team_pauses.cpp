#include "server/arranged/team_pauses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "shared/config/quantity.hpp"
#include "shared/system/error.hpp"

namespace farplane::arranged {

TeamPauses::TeamPauses(match::Match& match, const MatchPlan& plan)
    : match_(match), plan_(plan), left_{plan.pauses, plan.pauses} {}

void TeamPauses::call(Team team, Time now) {
    if (match_.round_status().pause == sim::Pause::waiting) throw BadInput("the round is paused already");
    if (left_[team] == 0) throw BadInput("your team has no pauses left in this round");
    begin(team, false, now);
}

void TeamPauses::end(Team team) {
    if (match_.round_status().pause != sim::Pause::waiting) throw BadInput("the round is not paused");
    if (!running_) throw BadInput("only an admin or a moderator can end this pause");
    if (running_->team != team) throw BadInput("only the team that paused can end it early");
    finish(fmt::format("Ready again: {}.", plan_.teams[team].name));
}

void TeamPauses::step(Time now) {
    if (running_ && running_->for_a_drop && is_whole(running_->team)) {
        finish("Everyone is back.");
    } else if (running_ && now >= running_->ends) {
        finish("The pause is over.");
    }
    if (match_.round_status().pause != sim::Pause::waiting) pause_for_drops(now);
}

void TeamPauses::begin(Team team, bool for_a_drop, Time now) {
    --left_[team];
    running_ = {team, now + plan_.pause_length, for_a_drop};
    match_.pause();
    match_.say(fmt::format("Paused for {}{}, for up to {}. They can /resume, and have {} more.", plan_.teams[team].name,
                           for_a_drop ? ", who have lost a player" : "", config::format_duration(plan_.pause_length),
                           left_[team]));
}

void TeamPauses::finish(std::string_view why) {
    // The team has had its wait for whoever is still away.
    forget_drops_of(running_->team);
    running_.reset();
    match_.resume();
    match_.say(why);
}

// A drop during the other team's pause gets its own as soon as that one ends.
void TeamPauses::pause_for_drops(Time now) {
    if (dropped_.empty()) return;
    const Team team = plan_.arrangement.team_of(*dropped_.begin());
    forget_drops_of(team);
    if (left_[team] > 0 && !is_whole(team)) begin(team, true, now);
}

void TeamPauses::forget_drops_of(Team team) {
    std::erase_if(dropped_, [&](const net::PublicKey& key) { return plan_.arrangement.team_of(key) == team; });
}

bool TeamPauses::is_whole(Team team) const {
    return std::ranges::none_of(match_.roster(), [&](const sight::RosterEntry& entry) {
        return entry.seat == sight::SeatState::away && entry.team == team;
    });
}

}  // namespace farplane::arranged
