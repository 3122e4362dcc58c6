#include "server/match/rounds.hpp"

#include "server/match/broadcast.hpp"
#include "server/match/seats.hpp"
#include "server/match/teams.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

// A rush that brings eight times the expected players needs a field twice as wide. It is laid out again once the rush
// has settled, unless that would throw away real play.
constexpr int outgrowing_factor = 8;
constexpr Ticks rush_settles = 2s;
constexpr Ticks longest_rush = 20s;
constexpr Ticks young_round = 30s;

bool is_outgrown(const MatchState& match) {
    const World& world = match.world;
    const Ticks age = world.tick - match.rotation.started;
    return world.players() >= outgrowing_factor * match.rules.setup.expected_players &&
           (world.tick - match.rotation.last_entry > rush_settles || age > longest_rush) &&
           (world.round.phase == Phase::warm_up || age < young_round);
}

// Teams stay as they were, and where there were none, people get the ones that they wanted as far as is fair.
void seat_everyone(MatchState& match) {
    reset_for_round(match.roster);
    for (std::size_t i = 0; i < match.roster.size(); ++i) {
        RosterEntry& entry = match.roster[i];
        if (!match.rules.mode().has_teams) {
            entry.team = Team::none;
        } else if (entry.team == Team::none && entry.seat == Seat::human) {
            entry.team = match.occupants[i].wanted_team;
        }
    }
    for (const bool has_team : {true, false}) {
        for (std::size_t i = 0; i < match.roster.size(); ++i) {
            const RosterEntry& entry = match.roster[i];
            const bool flies = entry.seat == Seat::human || entry.seat == Seat::ai;
            if (flies && (entry.team != Team::none) == has_team && !match.world.has(static_cast<ShipId>(i))) {
                put_in_world(match, static_cast<ShipId>(i));
            }
        }
    }
    while (balance_teams(match)) continue;
}

const Sight& whole_sight(MatchState& match) {
    Sight& sight = match.whole;
    sight.rules = &match.rules;
    sight.roster = &match.roster;
    sight.tick = match.world.tick;
    sight.round = match.world.round;
    sight.contacts = match.survey.contacts();
    sight.events = match.world.events;
    sight.battle = match.survey.battle();
    return sight;
}

}  // namespace

Stage current_stage(const MatchState& match) { return {match.rules.setup.mode, match.rules.setup.arena}; }

Stage upcoming_stage(const MatchState& match) {
    const std::vector<Stage>& stages = match.settings.rotation;
    return match.rotation.queued.value_or(stages[match.rotation.position % stages.size()]);
}

Stage take_stage(MatchState& match) {
    const Stage stage = upcoming_stage(match);
    if (!std::exchange(match.rotation.queued, std::nullopt)) ++match.rotation.position;
    return stage;
}

void begin_round(MatchState& match, Stage stage, std::uint64_t seed, Tick tick) {
    constexpr std::size_t fewest_expected = 8;
    RoundSetup setup = match.settings.round;
    setup.mode = stage.mode;
    setup.arena = stage.arena;
    setup.seed = seed;
    setup.expected_players = static_cast<std::uint16_t>(
        std::clamp(std::max(count_people(match), match.settings.fill), fewest_expected, max_ships));

    match.rules = make_rules(match.pack->content, setup);
    match.world = make_world(match.rules, tick);
    hold_round(match.world, match.rotation.held);
    seat_everyone(match);
    fill_with_ai(match);
    match.survey.update(match.world, match.rules);

    Rotation& rotation = match.rotation;
    rotation.started = rotation.last_entry = tick;
    rotation.begun = false;
    ++rotation.round_number;
    announce_round(match);
}

void rotate(MatchState& match) {
    Rotation& rotation = match.rotation;
    std::optional<Stage> stage = std::exchange(rotation.starting, std::nullopt);
    if (!stage) {
        const bool abandoned = rotation.begun && match.entered == 0 && count_people(match) == 0;
        if (match.world.round.phase == Phase::over || (abandoned && match.world.round.phase == Phase::results)) {
            stage = take_stage(match);
        } else if (abandoned || is_outgrown(match)) {
            stage = current_stage(match);
        } else {
            return;
        }
    }
    report_round_end(match);
    begin_round(match, *stage, rotation.seeds.next(), match.world.tick);
}

void report_tick(MatchState& match) {
    const bool first = !std::exchange(match.rotation.begun, true);
    match.counters.rounds += first;
    match.rotation.announced |= first;
    if (match.observers.empty()) return;

    const Sight& sight = whole_sight(match);
    if (first) match.notify(&MatchObserver::on_round_start, sight);
    match.notify(&MatchObserver::on_tick, sight);
    if (sight.round.phase >= Phase::results) report_round_end(match);
}

void report_round_end(MatchState& match) {
    if (std::exchange(match.rotation.announced, false)) match.notify(&MatchObserver::on_round_end, whole_sight(match));
}

}  // namespace farplane
