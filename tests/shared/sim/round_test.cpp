#include <gtest/gtest.h>

#include "tests/shared/sim/proving_ground.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::sim {
namespace {

using std::chrono::seconds;

TEST(Round, WarmsUpUntilAllAreReadyThenStartsAfresh) {
    ProvingGround ground({.warm_up = seconds(30)});
    ground.run(40);
    const ShipId a = ground.place({});
    const ShipId b = ground.place(at(0, 0, 500));
    ground.shoot_down(a, b);
    set_ready(ground.world, a, true);
    ground.run(20);
    EXPECT_EQ(ground.world.round.phase, Phase::warm_up);
    set_ready(ground.world, b, true);
    ground.tick();
    EXPECT_EQ(ground.world.round.phase, Phase::playing);
    EXPECT_EQ(ground.world[a].score, Score{});
    ground.tick();
    EXPECT_GT(ground.status(a).protected_for, seconds(2));
}

TEST(Round, StartsWithoutStragglersUnlessItIsHeld) {
    ProvingGround ground({.warm_up = seconds(10)});
    ground.place({});
    hold_round(ground.world, true);
    ground.run(20);
    hold_round(ground.world, false);
    ground.run(9.9);
    EXPECT_EQ(ground.world.round.phase, Phase::warm_up);
    ground.run(0.2);
    EXPECT_EQ(ground.world.round.phase, Phase::playing);
}

TEST(Round, RunsOutOfTimeAcrossTheWrapOfTheClock) {
    ProvingGround ground({.time_limit = seconds(20), .results = seconds(5)});
    ground.world = make_world(ground.rules, Tick{} - seconds(10));
    const ShipId a = ground.place({});
    const ShipId b = ground.place(at(0, 0, 500));
    ground.shoot_down(b, a);
    ground.run(19.5);
    EXPECT_EQ(ground.world.round.phase, Phase::playing);
    ground.run(0.5);
    EXPECT_EQ(ground.world.round.ending, Ending::time);
    EXPECT_EQ(ground.world.round.winner, entity_of(b));
    ground.shoot_down(a, b);
    EXPECT_TRUE(ground.status(b).alive) << "nobody is hurt during the results";
    ground.run(5);
    EXPECT_EQ(ground.world.round.phase, Phase::over);
}

TEST(Round, ATieHasNoWinner) {
    ProvingGround ground({.time_limit = {}});
    ground.place({});
    ground.place(at(0, 0, 500));
    ground.run(1);
    EXPECT_EQ(ground.world.round.phase, Phase::playing);
    end_round(ground.world, ground.rules);
    EXPECT_EQ(ground.world.round.phase, Phase::results);
    EXPECT_EQ(ground.world.round.winner, EntityId::none);
}

TEST(Players, JoinTheSmallerTeamAndChangeSidesWithoutADeath) {
    ProvingGround ground({.mode = built_in_mode::teams});
    const ShipId first = ground.place({}, z_axis, {.team = Team::blue});
    const ShipId second = ground.place(at(0, 0, 500));
    EXPECT_EQ(ground.status(second).team, Team::red);
    set_team(ground.world, ground.rules, first, Team::red);
    EXPECT_FALSE(ground.status(first).alive);
    ground.run(3);
    EXPECT_TRUE(ground.status(first).alive);
    EXPECT_EQ(ground.world[first].score, Score{});
    EXPECT_EQ(ground.world.headcount, (std::array{0, 2, 0}));
}

TEST(Players, ChangeClassAtTheNextSpawnOrWhileProtected) {
    ProvingGround ground;
    const ShipId a = ground.place({});
    const ShipId b = ground.place(at(0, 0, 500));
    set_class(ground.world, ground.rules, a, proving_bomber);
    set_class(ground.world, ground.rules, a, ClassId{31});
    ground.tick();
    EXPECT_EQ(ground.status(a).ship_class, ClassId{});
    ground.shoot_down(b, a);
    ground.run(3);
    EXPECT_EQ(ground.status(a).ship_class, proving_bomber);
    const Ship before = ground.world[a];
    set_class(ground.world, ground.rules, a, ClassId{});
    ground.tick();
    EXPECT_EQ(ground.status(a).ship_class, ClassId{});
    EXPECT_EQ(ground.status(a).life, before.status.life);
    EXPECT_EQ(ground.status(a).protected_for, before.status.protected_for - Ticks(1));
}

TEST(Players, WhoReturnWaitAsLongAsTheDead) {
    ProvingGround ground;
    const ShipId ship = ground.place({});
    remove_ship(ground.world, ship);
    add_ship(ground.world, ground.rules, ship, {.returning = true});
    ground.run(2.9);
    EXPECT_FALSE(ground.status(ship).alive);
    ground.run(0.1);
    EXPECT_TRUE(ground.status(ship).alive);
}

// The leader has one kill, and her link is down.
struct Parked : testing::Test, ProvingGround {
    Parked() {
        shoot_down(leader, rival);
        park_ship(world, leader);
    }

    EntityId winner() {
        end_round(world, rules);
        return world.round.winner;
    }

    const ShipId leader = place({});
    const ShipId rival = place(at(0, 0, 500));
};

TEST_F(Parked, TheLeaderIsOutOfPlayButStillWins) {
    run(5);
    EXPECT_FALSE(world.has(leader));
    EXPECT_FALSE(status(leader).alive);
    EXPECT_EQ(world.players(), 1);
    EXPECT_EQ(winner(), entity_of(leader));
}

TEST_F(Parked, DrawingLevelWithHerIsATie) {
    world[rival].score.points = 1;
    EXPECT_EQ(winner(), EntityId::none);
}

TEST_F(Parked, OnceRemovedSheNoLongerCounts) {
    remove_ship(world, leader);
    EXPECT_EQ(world.players(), 1);
    EXPECT_EQ(winner(), entity_of(rival));
}

TEST_F(Parked, SheCanBeAddedAgain) {
    add_ship(world, rules, leader, {.score = world[leader].score, .returning = true});
    EXPECT_FALSE(world[leader].parked);
    EXPECT_EQ(world.players(), 2);
    EXPECT_EQ(winner(), entity_of(leader));
}

TEST_F(Parked, ARestartClearsHerScoreAndKeepsHerSlot) {
    start_round(world, rules);
    EXPECT_EQ(world[leader].score, Score{});
    EXPECT_TRUE(world[leader].parked);
}

TEST(Players, WhoAreParkedChangeTeamsOutsideTheHeadcountAndHoldUpNoWarmUp) {
    ProvingGround ground({.mode = built_in_mode::teams, .warm_up = seconds(60)});
    const ShipId away = ground.place({}, z_axis, {.team = Team::red, .ship_class = proving_bomber});
    ground.place(at(0, 0, 500), z_axis, {.team = Team::red, .ready = true});
    park_ship(ground.world, away);
    set_team(ground.world, ground.rules, away, Team::blue);
    ground.tick();
    EXPECT_EQ(ground.status(away).team, Team::blue);
    EXPECT_EQ(ground.world[away].next_class, proving_bomber);
    EXPECT_EQ(ground.world.headcount, (std::array{0, 1, 0}));
    EXPECT_EQ(ground.world.round.phase, Phase::playing);
}

TEST(Spawning, IsOutOfGunRangeInTheOpenAndFacesTheEnemy) {
    ProvingGround ground({.arena = rocky_arena});
    const ShipId camper = ground.place({});
    const ShipId victim = ground.place(at(0, 0, 500));
    for (int trial = 0; trial < 200; ++trial) {
        remove_ship(ground.world, victim);
        add_ship(ground.world, ground.rules, victim);
        ground.move(camper, ground.world.random.in_ball(4000_fx));
        ground.tick();
        const Pose pose = ground.flight(victim).pose;
        const Vec3 offset = ground.flight(camper).pose.position - pose.position;
        ASSERT_GT(length(offset), 2400_fx);
        ASSERT_LT(length(offset), 8000_fx);
        ASSERT_GT(dot(unit(offset), forward_of(pose.orientation)), 0.99_fx);
        ASSERT_FALSE(ground.rules.terrain.nearest(pose.position, 250_fx));
    }
}

TEST(Spawning, TheZoneGrowsWithTheCubeRootOfThePlayers) {
    const ZoneTuning zone{.smallest_radius = 4000, .largest_radius = 12000, .players_in_smallest = 8};
    EXPECT_EQ(zone_radius(zone, 0), 4000_fx);
    EXPECT_EQ(zone_radius(zone, 8), 4000_fx);
    EXPECT_EQ(zone_radius(zone, 64), 8000_fx);
    EXPECT_EQ(zone_radius(zone, 216), 12000_fx);
    EXPECT_EQ(zone_radius(zone, 65535), 12000_fx);
}

TEST(Tuning, DecidesPointsTheWaitToRespawnAndSalvage) {
    Content content = proving_content();
    content.tuning.points.kill = 7;
    content.tuning.respawn.delay = seconds(10);
    content.tuning.pickups.fewest_pairs = 0;
    content.tuning.salvage.chance = 1_fx;
    ProvingGround ground({}, std::move(content));
    const ShipId a = ground.place({});
    const ShipId b = ground.place(at(0, 0, 500));
    EXPECT_EQ(ground.find(ContactKind::pickup), EntityId::none);
    ground.shoot_down(a, b);
    EXPECT_NE(ground.find(ContactKind::pickup), EntityId::none);
    EXPECT_EQ(ground.world[a].score, (Score{.points = 7, .kills = 1}));
    ground.run(9.8);
    EXPECT_FALSE(ground.status(b).alive);
    ground.run(0.2);
    EXPECT_TRUE(ground.status(b).alive);
}

struct Assault : testing::Test, ProvingGround {
    Assault() : ProvingGround({.mode = built_in_mode::assault}) {}

    const ShipId raider = place(at(0, 9000, 0), z_axis, {.team = Team::red});
};

TEST_F(Assault, HardPointsAreTougherAgainstALargerTeamAndSafeFromTheirOwn) {
    place(at(0, 9000, 900), z_axis, {.team = Team::red});
    const EntityId theirs = find(ContactKind::generator, Team::blue);
    const EntityId ours = find(ContactKind::generator, Team::red);
    bombard(raider, theirs, 10);
    bombard(raider, ours, 10);
    EXPECT_NEAR(world.object(theirs).hull.to_double(), 0.5, 0.001);
    EXPECT_EQ(world.object(ours).hull, Unit::one());
}

TEST_F(Assault, TurretsShootEnemiesThatTheyCanSee) {
    move(raider, rules.bases[0] - at(0, 900, 0));
    run(3);
    move(raider, rules.bases[1] + at(0, 900, 0));
    run(3);
    EXPECT_EQ(health(raider), 200);
    move(raider, rules.bases[1] - at(0, 900, 0));
    run(3);
    EXPECT_LT(health(raider), 150);
    EXPECT_EQ(status(raider).attacker, find(ContactKind::turret, Team::blue));
}

TEST_F(Assault, HardPointsAreSolid) {
    const Vec3 core = world.object(find(ContactKind::core, Team::blue)).pose.position;
    move(raider, core + at(0, 0, -800));
    input(raider).throttle = axis_limit;
    run(6);
    EXPECT_GT(count(EventKind::collision), 0);
    EXPECT_LT(flight(raider).pose.position.z, core.z - 185_fx);
}

}  // namespace
}  // namespace farplane::sim
