#include <gtest/gtest.h>

#include "tests/server/script/scripted_ground.hpp"

namespace farplane::script {
namespace {

using sim::at;
using sim::ContactKind;
using sim::Ending;
using sim::EventKind;

TEST(Modes, KillsWinDeathmatchAndTeams) {
    for (const sim::ModeId mode : {built_in_mode::deathmatch, built_in_mode::teams}) {
        ScriptedGround ground(sim::RoundSetup{.mode = mode, .score_limit = 2});
        const ShipId a = ground.place({});
        const ShipId b = ground.place(at(0, 0, 500));
        ground.shoot_down(b, a);
        EXPECT_EQ(ground.world.round.ending, Ending::none);
        ground.shoot_down(b, a, at(0, -9000, 0));  // away from any salvage
        EXPECT_EQ(ground.world.round.ending, Ending::score);
        EXPECT_EQ(ground.world.round.winner, mode == built_in_mode::teams ? EntityId::none : entity_of(b));
        EXPECT_EQ(ground.world.round.winning_team, mode == built_in_mode::teams ? Team::blue : Team::none);
    }
}

std::int32_t score_limit_of(sim::ModeId mode, std::uint16_t players, sim::Content content = sim::proving_content()) {
    ScriptedGround ground({.mode = mode}, std::move(content));
    for (std::uint16_t i = 0; i < players; ++i) sim::add_ship(ground.world, ground.rules, ShipId{i});
    ground.tick();
    sim::remove_ship(ground.world, ShipId{0});
    ground.tick();
    EXPECT_EQ(ground.error, "");
    return ground.world.round.score_limit;
}

TEST(Modes, TheScoreLimitRisesWithThePlayersAndNeverFalls) {
    EXPECT_EQ(score_limit_of(built_in_mode::deathmatch, 1), 10);
    EXPECT_EQ(score_limit_of(built_in_mode::deathmatch, 4), 12);
    EXPECT_EQ(score_limit_of(built_in_mode::deathmatch, 100), 25);
    EXPECT_EQ(score_limit_of(built_in_mode::teams, 1), 10);
    EXPECT_EQ(score_limit_of(built_in_mode::teams, 10'000), 50'000);
    EXPECT_EQ(score_limit_of(built_in_mode::capture, 3), 2);
    EXPECT_EQ(score_limit_of(built_in_mode::capture, 4), 3);
    EXPECT_EQ(score_limit_of(built_in_mode::assault, 4), 0);
}

TEST(Modes, TheScoreLimitFollowsTheTuningAndTheArena) {
    sim::Content content = sim::proving_content();
    content.tuning.deathmatch = {.base = 20, .per_player = 4, .least = 1, .most = 99};
    content.arenas[0].base_distance = 7001_fx;
    EXPECT_EQ(score_limit_of(built_in_mode::deathmatch, 2, content), 28);
    EXPECT_EQ(score_limit_of(built_in_mode::capture, 3, content), 1);
    EXPECT_EQ(score_limit_of(built_in_mode::capture, 4, content), 2);
}

struct Capture : testing::Test, ScriptedGround {
    Capture() : ScriptedGround(sim::RoundSetup{.mode = built_in_mode::capture, .score_limit = 1}) {
        move(runner, rules.bases[1]);
        tick();
    }

    const ShipId runner = place(at(0, 9000, 0), z_axis, {.team = Team::red});
    const ShipId guard = place(at(0, 9000, 500), z_axis, {.team = Team::blue});
    const sim::WorldObject& beacon() { return world.object(find(ContactKind::beacon, Team::blue)); }

    // The markers that a ship is meant to see, apart from its order.
    std::string labels_for(ShipId ship) {
        std::string labels;
        for (const sim::Objective& objective : world.mode.objectives) {
            if (is_meant_for(objective, status(ship).team, sim::ObjectiveId::none)) labels += objective.label + ";";
        }
        return labels;
    }
};

TEST_F(Capture, CarryingTheBeaconHomeWinsAndItCannotBeCruised) {
    ASSERT_TRUE(status(runner).carrying);
    EXPECT_EQ(find_objective(world.mode.objectives, status(runner).order)->position, rules.bases[0]);
    EXPECT_EQ(labels_for(runner), ";ESCORT;");
    EXPECT_EQ(labels_for(guard), "TAKE;RECOVER;");
    move(runner, rules.bases[1], -z_axis);
    input(runner) = {.throttle = sim::axis_limit, .cruise = true};
    run(10);
    EXPECT_NEAR(speed(runner), 300, 0.1);
    EXPECT_EQ(beacon().pose.position, flight(runner).pose.position);
    run(10);
    EXPECT_EQ(count(EventKind::beacon_captured), 1);
    EXPECT_EQ(world.round.winning_team, Team::red);
    EXPECT_EQ(world[runner].score.points, 5);
    EXPECT_EQ(beacon().pose.position, rules.bases[1]);
    EXPECT_FALSE(status(runner).carrying);
}

TEST_F(Capture, ADroppedBeaconReturnsInTime) {
    move(runner, at(0, 5000, 0));
    tick();
    sim::remove_ship(world, runner);
    run(24.9);
    EXPECT_EQ(count(EventKind::beacon_dropped), 1);
    EXPECT_EQ(beacon().pose.position, at(0, 5000, 0));
    run(0.2);
    EXPECT_FALSE(beacon().displaced);
    EXPECT_EQ(labels_for(guard), "TAKE;;");
}

TEST_F(Capture, ADefenderHurriesItHome) {
    shoot_down(guard, runner);
    EXPECT_EQ(status(runner).order, sim::ObjectiveId::none);
    run(1.3);
    EXPECT_EQ(count(EventKind::beacon_returned), 1);
    EXPECT_EQ(events.back().actor, entity_of(guard));
    EXPECT_EQ(world[guard].score.points, 2);
}

TEST(Assault, TheCoreFallsOnlyAfterTheGenerators) {
    ScriptedGround ground(sim::RoundSetup{.mode = built_in_mode::assault});
    const sim::World& world = ground.world;
    const ShipId raider = ground.place(at(0, 9000, 0), z_axis, {.team = Team::red});
    const EntityId core = ground.find(ContactKind::core, Team::blue);
    ground.bombard(raider, core, 30);
    EXPECT_EQ(world.object(core).hull, Unit::one());
    EXPECT_TRUE(ground.events.back().shielded);
    ground.bombard(raider, ground.find(ContactKind::generator, Team::blue), 11);
    EXPECT_EQ(world.round.team_points, (std::array{30, 0}));
    EXPECT_TRUE(world.object(core).invulnerable);
    ground.bombard(raider, ground.find(ContactKind::generator, Team::blue), 11);
    ground.bombard(raider, core, 19);
    EXPECT_EQ(world.round.phase, sim::Phase::playing);
    ground.bombard(raider, core, 2);
    EXPECT_EQ(world.round.ending, Ending::objective);
    EXPECT_EQ(world.round.winning_team, Team::red);
    EXPECT_EQ(world.round.team_points, (std::array{100, 0}));
    EXPECT_EQ(ground.count(EventKind::objective_destroyed), 3);
}

}  // namespace
}  // namespace farplane::script
