#pragma once

#include <optional>

#include "server/arranged/match_plan.hpp"
#include "server/match/match.hpp"

namespace farplane::arranged {

// One warm-up of an arranged match. It ends that once both teams are whole and ready, after a countdown.
class ReadyCheck {
public:
    static constexpr Duration countdown = std::chrono::seconds(5);
    static constexpr Duration reminder_interval = std::chrono::seconds(30);

    ReadyCheck(match::Match& match, const MatchPlan& plan, Time now);

    // Returns the team, if there is one, that has kept the other waiting for longer than the plan allows.
    [[nodiscard]] std::optional<Team> step(Time now);

    // "Comets 2/2 ready, Owls 1/2 ready".
    [[nodiscard]] std::string describe() const;

private:
    [[nodiscard]] std::size_t ready_on(Team team) const;
    void count_down(Time now);

    match::Match& match_;
    const MatchPlan& plan_;
    ByTeam<std::optional<Time>> ready_since_;
    std::optional<Time> play_begins_;
    Time next_reminder_;
};

}  // namespace farplane::arranged
