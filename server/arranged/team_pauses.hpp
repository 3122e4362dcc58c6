#pragma once

#include <optional>
#include <set>

#include "server/arranged/match_plan.hpp"
#include "server/match/match.hpp"

namespace farplane::arranged {

// The pauses that the teams have in one round. Each is of limited length, unlike one by the staff. A team spends one
// by asking, or when one of its players drops out.
class TeamPauses {
public:
    TeamPauses(match::Match& match, const MatchPlan& plan);

    // Both throw BadInput.
    void call(Team team, Time now);
    void end(Team team);

    // The staff have paused, so a team's pause no longer ends by itself.
    void overrule() { running_.reset(); }

    // The staff have resumed, whoever is still away.
    void release() {
        running_.reset();
        dropped_.clear();
    }

    void note_drop(const net::PublicKey& key) { dropped_.insert(key); }
    void note_return(const net::PublicKey& key) { dropped_.erase(key); }

    void step(Time now);

private:
    struct Running {
        Team team{};
        Time ends;
        bool for_a_drop = false;  // It also ends when the team is whole again.
    };

    void begin(Team team, bool for_a_drop, Time now);
    void finish(std::string_view why);
    void pause_for_drops(Time now);
    void forget_drops_of(Team team);
    [[nodiscard]] bool is_whole(Team team) const;

    match::Match& match_;
    const MatchPlan& plan_;
    ByTeam<int> left_;
    std::optional<Running> running_;
    std::set<net::PublicKey> dropped_;  // Those for whom nobody has waited yet.
};

}  // namespace farplane::arranged
