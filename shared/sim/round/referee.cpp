#include "shared/sim/round/referee.hpp"

#include <algorithm>
#include <utility>

#include "shared/sim/combat/pickups.hpp"
#include "shared/sim/entities.hpp"

namespace farplane::sim {
namespace {

void enter(World& world, Phase phase, Ticks length) {
    world.round.phase = phase;
    world.phase_began = world.tick;
    world.round.phase_ends = world.tick + length;
}

// The limit never falls, so a round does not end because players left.
void raise_score_limit(World& world, const Rules& rules) {
    const std::int32_t modes_own = rules.mode().score_limit(rules, world.players());
    const std::int32_t limit = modes_own > 0 && rules.setup.score_limit > 0 ? rules.setup.score_limit : modes_own;
    world.round.score_limit = std::max(world.round.score_limit, limit);
}

// Pickup sites and the mode's objectives get the ids that they had before, and new lives.
void add_permanent_objects(World& world, const Rules& rules) {
    const std::vector<WorldObject> before = std::exchange(world.objects, {});
    world.free_object_ids.clear();
    add_pickups(world, rules);
    if (rules.mode().begin) rules.mode().begin(world, rules);
    world.permanent_objects = world.objects.size();
    for (std::size_t i = 0; i < world.permanent_objects; ++i) {
        world.objects[i].due = world.tick;
        if (i < before.size()) world.objects[i].life = static_cast<std::uint8_t>(before[i].life + 1);
    }
}

bool warm_up_is_over(const World& world) {
    if (world.round.held || world.players() == 0) return false;
    return world.tick >= world.round.phase_ends ||
           std::ranges::all_of(world.ships, [](const Ship& ship) { return ship.ready || !ship.present; });
}

// None in a tie. A player whose link is down is parked, and still counts.
EntityId leader(const World& world) {
    EntityId leader = EntityId::none;
    std::optional<std::int32_t> most;
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        const Ship& ship = world.ships[i];
        if (!ship.present && !ship.parked) continue;
        if (ship.score.points < most) continue;
        leader = ship.score.points == most ? EntityId::none : static_cast<EntityId>(i);
        most = ship.score.points;
    }
    return leader;
}

void show_results(World& world, const Rules& rules, Ending ending) {
    RoundStatus& round = world.round;
    const auto [red, blue] = round.team_points;
    round.ending = ending;
    if (!rules.mode().has_teams) round.winner = leader(world);
    if (red != blue) round.winning_team = red > blue ? Team::red : Team::blue;
    enter(world, Phase::results, rules.setup.results);
}

}  // namespace

World make_world(const Rules& rules, Tick first_tick) {
    // The terrain was made from the seed itself, so play gets a different stream of numbers.
    World world{.tick = first_tick, .random = Random(~rules.setup.seed)};
    start_round(world, rules);
    if (rules.setup.warm_up > Ticks{}) enter(world, Phase::warm_up, rules.setup.warm_up);
    return world;
}

void start_round(World& world, const Rules& rules) {
    world.round = {};
    enter(world, Phase::playing, rules.setup.time_limit);
    raise_score_limit(world, rules);
    world.shots.clear();
    add_permanent_objects(world, rules);
    for (Ship& ship : world.ships) {
        ship.score = {};
        ship.status.attacker = EntityId::none;
        despawn(ship, {});
    }
}

void end_round(World& world, const Rules& rules) {
    if (!is_decided(world.round.phase)) show_results(world, rules, Ending::time);
}

void hold_round(World& world, bool held) { world.round.held = held; }

void decide_round(World& world, const Rules& rules, Ending ending) {
    if (world.round.phase == Phase::playing) show_results(world, rules, ending);
}

void run_round(World& world, const Rules& rules) {
    if (!is_decided(world.round.phase)) {
        raise_score_limit(world, rules);
        rules.mode().step(world, rules);
    }
    const bool time_is_up = world.tick >= world.round.phase_ends;
    switch (world.round.phase) {
    case Phase::warm_up:
        // The wait starts when somebody comes, and again when an admin lets go.
        if (world.round.held || world.players() == 0) world.round.phase_ends = world.tick + rules.setup.warm_up;
        if (warm_up_is_over(world)) start_round(world, rules);
        break;
    case Phase::playing:
        if (time_is_up && rules.setup.time_limit > Ticks{}) decide_round(world, rules, Ending::time);
        break;
    case Phase::results:
        if (time_is_up) enter(world, Phase::over, {});
        break;
    case Phase::over: break;
    }
}

}  // namespace farplane::sim
