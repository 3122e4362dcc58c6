#include "shared/sim/entities.hpp"
#include "shared/sim/modes/modes.hpp"
#include "shared/sim/round/referee.hpp"

namespace farplane::sim {
namespace {

std::int32_t kills_to_win(const Rules& rules, std::int32_t players) {
    return score_limit_for(rules.tuning().deathmatch, players);
}

void judge(World& world, const Rules& rules) {
    for (const Event& event : world.events) {
        const Ship* killer = event.kind == EventKind::kill ? find_ship(world, event.actor) : nullptr;
        if (killer && killer->score.points >= world.round.score_limit) decide_round(world, rules, Ending::score);
    }
}

}  // namespace

constinit const Mode deathmatch_mode{.name = "deathmatch",
                                     .title = "Deathmatch",
                                     .goal = "Everyone is an enemy. Be the first to the score limit.",
                                     .score_limit = kills_to_win,
                                     .step = judge};

}  // namespace farplane::sim
