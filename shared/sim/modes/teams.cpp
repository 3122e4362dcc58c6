#include "shared/sim/entities.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/round/referee.hpp"

namespace farplane::sim {
namespace {

std::int32_t kills_to_win(const Rules& rules, std::int32_t players) {
    return score_limit_for(rules.tuning().teams, players);
}

// Any loss is the other team's point, so flying into a rock denies them nothing.
void judge(World& world, const Rules& rules) {
    for (const Event& event : world.events) {
        if (event.kind != EventKind::kill) continue;
        const Team scorers = opponent_of(find_ship(world, event.subject)->status.team);
        const std::int32_t points = ++world.round.team_points[side_of(scorers)];
        if (points >= world.round.score_limit && world.round.phase == Phase::playing) {
            return decide_round(world, rules, Ending::score);
        }
    }
}

}  // namespace

constinit const Mode teams_mode{.name = "teams",
                                .title = "Team battle",
                                .goal = "Every enemy ship destroyed is a point for your team.",
                                .has_teams = true,
                                .score_limit = kills_to_win,
                                .step = judge};

}  // namespace farplane::sim
