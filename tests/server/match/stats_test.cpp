#include <gmock/gmock.h>

#include "server/match/stats/stats_tracker.hpp"
#include "shared/sim/combat/awards.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;
using sim::EventKind;

constexpr ShipId ann{0};
constexpr ShipId amy{1};  // on Ann's team
constexpr ShipId bob{2};

// The tracker only reads a world, so these tests write its events themselves.
struct Stats : testing::Test {
    Stats() {
        world.round.phase = sim::Phase::playing;
        for (const Team team : {Team::red, Team::red, Team::blue}) {
            world.ships.push_back({.present = true, .status = {.team = team}});
        }
        world.ledgers.resize(world.ships.size());
        tracker.begin_round();
    }

    void step(EventKind kind, ShipId actor, ShipId subject, Fixed damage = 10_fx) {
        world.events = {{.kind = kind, .actor = entity_of(actor), .subject = entity_of(subject), .damage = damage}};
        tracker.record_step();
        world.events.clear();
    }

    void wait(Ticks length) {
        for (int i = 0; i < length.count(); ++i) tracker.record_step();
    }

    sim::World world{.random = Random(0)};
    StatsTracker tracker{world};
};

TEST_F(Stats, EarningsAddUpOverDeathsAndAReturn) {
    award_points(world, amy, sim::Job::assist, 0.5_fx);
    step(EventKind::kill, bob, amy);
    award_points(world, amy, sim::Job::assist, 0.25_fx);
    tracker.park_ship(amy);
    world.ledgers[index_of(amy)] = {};
    tracker.add_ship(amy, tracker.stats_of(amy));
    award_points(world, amy, sim::Job::capture, 3_fx);

    const PlayerStats stats = tracker.stats_of(amy);
    EXPECT_EQ(stats.assists, 2);
    EXPECT_EQ(stats.earnings[index_of(sim::Job::assist)].tenths(), 7);
    EXPECT_EQ(stats.earnings[index_of(sim::Job::capture)].tenths(), 30);
    EXPECT_EQ(tracker.stats_of(ann).assists, 0);
}

TEST_F(Stats, DamageCountsOnlyAgainstEnemiesAndOutgrowsAFixed) {
    for (int i = 0; i < 100; ++i) step(EventKind::missile_hit, ann, bob, 999.5_fx);
    step(EventKind::gun_hit, ann, amy, 7_fx);
    step(EventKind::repair, ann, amy, 50_fx);
    EXPECT_EQ(tracker.stats_of(ann).damage_dealt.points(), 99'950);
    EXPECT_EQ(tracker.stats_of(bob).damage_taken.points(), 99'950);
    EXPECT_EQ(tracker.stats_of(amy).damage_taken.points(), 7);
}

TEST_F(Stats, AStreakEndsWithADeathAndATeamKillIsNoKill) {
    step(EventKind::kill, ann, bob);
    step(EventKind::kill, ann, bob);
    step(EventKind::kill, ann, amy);
    step(EventKind::kill, bob, ann);
    step(EventKind::kill, ann, bob);
    EXPECT_EQ(tracker.stats_of(ann).best_streak, 2);
    EXPECT_EQ(tracker.stats_of(ann).streak, 1);
    ASSERT_EQ(tracker.kills().size(), 4U);
    EXPECT_EQ(tracker.kills()[2].killer, tracker.stats_of(bob).id);
    EXPECT_EQ(tracker.kills()[2].victim, tracker.stats_of(ann).id);
}

TEST_F(Stats, TimeGoesToTheClassFlownAndStopsWhileParked) {
    world[bob].status.ship_class = ClassId{2};
    wait(Ticks(99));
    step(EventKind::kill, ann, bob);
    world[bob].status.ship_class = ClassId{1};
    wait(Ticks(60));
    tracker.park_ship(bob);
    wait(Ticks(500));
    tracker.add_ship(bob, tracker.stats_of(bob));
    wait(Ticks(10));
    EXPECT_EQ(tracker.stats_of(bob).time_played(), Ticks(170));
    EXPECT_EQ(tracker.stats_of(bob).most_flown(), ClassId{2});
}

TEST_F(Stats, OnlyPlayCounts) {
    world.round.phase = sim::Phase::warm_up;
    tracker.begin_round();
    world[ann].shots = 40;
    step(EventKind::kill, ann, bob);
    world.round.phase = sim::Phase::playing;
    step(EventKind::kill, ann, bob);  // on the tick that ended the warm-up

    world[ann].shots = 45;
    wait(Ticks(9));
    world.round.phase = sim::Phase::results;
    step(EventKind::kill, ann, bob);  // the one that won
    wait(Ticks(100));

    EXPECT_EQ(tracker.stats_of(ann).shots, 5U);
    EXPECT_EQ(tracker.stats_of(ann).best_streak, 1);
    EXPECT_EQ(tracker.stats_of(ann).time_played(), Ticks(10));
}

TEST(Standings, KeepAPlayersFiguresThroughLeavingAndComingBack) {
    MatchRig rig;
    rig.join("Bob");
    const session::SessionOptions as_ann{.identity = net::key_pair_from_seed(2), .name = "Ann"};
    const auto anns_line = [&] {
        const std::vector<Standing> standings = rig.match.standings();
        return *std::ranges::find(standings, net::key_pair_from_seed(2).public_key, &Standing::key);
    };

    RigPlayer& first_visit = rig.connect(as_ann);
    first_visit.fly_with_ai(pilot::Skill::ace, 1);
    ASSERT_TRUE(rig.run_until([&] { return !rig.match.kills().empty(); }, 3min));
    first_visit.steer = nullptr;
    rig.run(1s);
    const sim::Ship ship = rig.match.world()[first_visit.ship()];
    first_visit.session->leave();
    rig.run(1s);
    const Standing left = anns_line();
    EXPECT_TRUE(left.left);
    EXPECT_EQ(left.stats.shots, ship.shots);
    EXPECT_EQ(left.stats.hits, ship.hits);

    rig.run(30s);
    const RigPlayer& second_visit = rig.connect(as_ann);
    ASSERT_TRUE(rig.run_until([&] { return second_visit.playing(); }));
    rig.run(10s);
    const Standing back = anns_line();
    EXPECT_FALSE(back.left);
    EXPECT_EQ(back.stats.id, rig.match.kills().front().killer);
    EXPECT_EQ(back.stats.shots, ship.shots);
    EXPECT_NEAR((back.stats.time_played() - left.stats.time_played()).count(), 600, 60);
}

}  // namespace
}  // namespace farplane::match
