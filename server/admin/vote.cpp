#include "server/admin/vote.hpp"

#include <fmt/format.h>

#include <utility>

#include "shared/system/error.hpp"

namespace farplane::admin {

void Votes::call(const match::ClientInfo& caller, std::string question, std::function<void()> carry_out,
                 std::size_t fewest_voters, Time now) {
    std::erase_if(cooldown_ends_, [&](const auto& entry) { return now >= entry.second; });
    if (vote_) throw BadInput(fmt::format("a vote is under way: {}", vote_->question));
    if (caller.spectator) throw BadInput("spectators cannot call a vote");
    if (cooldown_ends_.contains(net::client_range(caller.address.host)))
        throw BadInput("a vote came from your address a moment ago: wait a little");

    std::set<Origin> voters;
    for (const match::ClientInfo* person : match_.people()) {
        if (!person->spectator) voters.insert(origin_of(*person, limit_));
    }
    if (voters.size() < fewest_voters) throw BadInput(fmt::format("that vote needs {} players", fewest_voters));

    const std::size_t needed = voters.size() / 2 + 1;
    match_.say(fmt::format("{} calls a vote: {}. Say /yes or /no ({} needed).", caller.name, question, needed));
    cooldown_ends_[net::client_range(caller.address.host)] = now + cooldown;
    vote_ = {std::move(question), std::move(carry_out), now + length, std::move(voters), needed};
    cast(caller, true);
}

void Votes::cast(const match::ClientInfo& voter, bool yes) {
    if (!vote_) throw BadInput("there is no vote under way");
    if (vote_->undecided.erase(origin_of(voter, limit_)) == 0)
        throw BadInput("you have voted from this address, or were not playing when it began");
    vote_->yes_votes += yes;
}

void Votes::step(Time now) {
    if (!vote_) return;
    const bool passed = vote_->yes_votes >= vote_->needed;
    if (!passed && now < vote_->ends && vote_->yes_votes + vote_->undecided.size() >= vote_->needed) return;
    const Vote vote = *std::exchange(vote_, std::nullopt);
    match_.say(fmt::format("The vote {}: {}.", passed ? "passed" : "failed", vote.question));
    if (passed) vote.carry_out();
}

}  // namespace farplane::admin
