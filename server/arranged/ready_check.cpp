#include "server/arranged/ready_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "shared/config/quantity.hpp"

namespace farplane::arranged {

ReadyCheck::ReadyCheck(match::Match& match, const MatchPlan& plan, Time now)
    : match_(match), plan_(plan), next_reminder_(now + reminder_interval) {}

std::optional<Team> ReadyCheck::step(Time now) {
    for (const Team team : both_teams) {
        if (ready_on(team) < plan_.arrangement.team_size) {
            ready_since_[team].reset();
        } else if (!ready_since_[team]) {
            ready_since_[team] = now;
            next_reminder_ = now;
        }
    }
    if (ready_since_.red && ready_since_.blue) {
        count_down(now);
        return std::nullopt;
    }
    if (std::exchange(play_begins_, std::nullopt)) match_.say("The countdown is off: someone is no longer ready.");

    const Team late = ready_since_.red ? Team::blue : Team::red;
    std::optional<Duration> time_left;
    if (const std::optional<Time>& waiting_since = ready_since_[opponent_of(late)];
        waiting_since && plan_.ready_limit) {
        time_left = *waiting_since + *plan_.ready_limit - now;
    }
    if (time_left && *time_left <= Duration{}) return late;
    if (now < next_reminder_) return std::nullopt;

    next_reminder_ = now + reminder_interval;
    std::string reminder = describe() + ". Say /ready when you are.";
    if (time_left) {
        reminder += fmt::format(" Time for {}: {}.", plan_.teams[late].name,
                                config::format_duration(std::chrono::ceil<std::chrono::seconds>(*time_left)));
    }
    match_.say(reminder);
    return std::nullopt;
}

std::string ReadyCheck::describe() const {
    return fmt::format("{0} {1}/{4} ready, {2} {3}/{4} ready", plan_.teams.red.name, ready_on(Team::red),
                       plan_.teams.blue.name, ready_on(Team::blue), plan_.arrangement.team_size);
}

std::size_t ReadyCheck::ready_on(Team team) const {
    return static_cast<std::size_t>(std::ranges::count_if(match_.roster(), [&](const sight::RosterEntry& entry) {
        return entry.seat == sight::SeatState::human && entry.team == team && entry.ready;
    }));
}

void ReadyCheck::count_down(Time now) {
    if (!play_begins_) {
        play_begins_ = now + countdown;
        match_.say(fmt::format("Everyone is ready. Play begins in {}.", config::format_duration(countdown)));
    }
    if (now >= *play_begins_) match_.end_warm_up();
}

}  // namespace farplane::arranged
