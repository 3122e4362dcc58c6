#include "client/bots/play/bot_scheduler.hpp"

#include <gtest/gtest.h>

#include <set>

#include "tests/client/bots/load_run.hpp"
#include "tests/support/built_in_content.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

// A scheduler against a real match, in memory and on the rig's clock.
struct BotRig {
    explicit BotRig(const Group& only, const match::MatchSettings& settings = with_room_for(16))
        : rig(settings),
          groups{only},
          context{.servers = {target_of(rig)}},
          scheduler(context, plan_bots(groups, 16), 0, 1, rig.now) {}

    Period play(const LoadStage& stage) {
        scheduler.begin_stage(stage, std::exchange(count, stage.count), rig.now);
        return watch(stage.duration);
    }

    Period watch(Duration length) {
        const auto step = [&] {
            while (rig.now >= due) due = scheduler.step([&] { return rig.now; });
            return false;
        };
        rig.run_until(step, length);
        return {length, scheduler.take_measurements().measured};
    }

    MatchRig rig;
    std::vector<Group> groups;
    BotContext context;
    BotScheduler scheduler;
    std::size_t count = 0;
    Time due;
};

double figure(std::string_view name, const Period& period) { return value_of(name, period).value(); }

TEST(LightBots, FightAsFullOnesDoAndAreSentAsMuch) {
    const auto fight = [](double light) {
        BotRig test({.light = light});
        test.play({.count = 16, .duration = 5s});
        return test.watch(60s);
    };
    const Period full = fight(0);
    const Period light = fight(1);
    EXPECT_EQ(figure("light_share", full), 0);
    EXPECT_NEAR(figure("light_share", light), 15.0 / 16, 0.001);
    for (const char* alike : {"shots", "hits"})
        EXPECT_NEAR(figure(alike, light) / figure(alike, full), 1, 0.35) << alike;
    for (const char* alike : {"down_kbit_per_bot", "up_kbit_per_bot", "ship_updates_per_s"})
        EXPECT_NEAR(figure(alike, light) / figure(alike, full), 1, 0.1) << alike;
    EXPECT_LT(figure("prediction_miss_rate", light), 0.01);
}

TEST(LightBots, AreTheirShareOfTheOddAndOfTheEven) {
    const Group half{.light = 0.5};
    std::array<int, 2> light{};
    for (std::size_t place = 0; place < 1000; ++place) light.at(place % 2) += is_light(half, place) ? 1 : 0;
    for (const int count : light) EXPECT_NEAR(count, 250, 3);
}

TEST(Board, WindsAShipBackToTheAskersTickAndForgetsWhatIsNotRenewed) {
    constexpr EntityId core{sim::max_ships};
    sight::Sight sight{.tick = Tick{100},
                       .own = sight::OwnShip{.id = ShipId{3},
                                             .flight = {.pose = {x_axis * 500}, .velocity = x_axis * 600},
                                             .status = {.alive = true},
                                             .input = {.view_lag = Ticks(10)}},
                       .contacts = {{.id = EntityId{4}}, {.id = core, .kind = sim::ContactKind::core}}};
    Board board;
    const Time start = Time() + 1h;
    board.post(sight, start);
    EXPECT_EQ(board.find(EntityId{3}, Tick{104}, start).value().pose.position, x_axis * 440);
    EXPECT_FALSE(board.find(EntityId{4}, Tick{104}, start)) << "another ship speaks for itself";
    EXPECT_EQ(board.contacts(start + 900ms).size(), 2U);
    EXPECT_TRUE(board.contacts(start + 1s).empty());

    sight.own->status.alive = false;
    board.post(sight, start);
    EXPECT_FALSE(board.find(EntityId{3}, Tick{104}, start));
    EXPECT_TRUE(board.find(core, Tick{104}, start));
}

TEST(BotScheduler, RampsUpFightsAndLeaves) {
    BotRig test({});
    EXPECT_EQ(test.play({.count = 8, .duration = 3900ms, .ramp = 8s}).measured.counts.joined, 4);
    const Period fight = test.watch(60s);
    EXPECT_EQ(fight.measured.counts.joined, 4);
    EXPECT_LT(figure("join_ms.max", fight), 500);
    EXPECT_EQ(fight.measured.counts.content_bytes, 0) << "the first bot's download serves all";
    EXPECT_GT(fight.measured.counts.kills, 0);
    EXPECT_EQ(figure("prediction_miss_rate", fight), 0);
    EXPECT_FALSE(is_overloaded(fight.measured));

    EXPECT_EQ(test.play({.count = 3, .duration = 2s}).measured.counts.dropped, 0);
    EXPECT_EQ(test.rig.match.people().size(), 3);
}

TEST(BotScheduler, ASetLinkIsMeasuredBack) {
    const auto measure = [](const net::LinkConditions& link) {
        BotRig test({.link = link});
        test.play({.count = 16, .duration = 10s});
        return test.watch(30s);
    };
    const Period clean = measure({});
    const Period bad = measure({.latency = 200ms, .loss = 0.05});
    EXPECT_NEAR(figure("input_ack_ms.p50", bad) - figure("input_ack_ms.p50", clean), 200, 20);
    EXPECT_NEAR(figure("loss_down", bad), 0.05, 0.005);
    EXPECT_NEAR(figure("loss_up", bad), 0.05, 0.005);
    EXPECT_EQ(figure("loss_down", clean), 0);
}

// The longer stall outlasts the sessions' patience, so they reconnect.
TEST(BotScheduler, AStalledServerShowsInThePercentiles) {
    for (const Duration stall : {1s, 6s}) {
        BotRig test({});
        test.play({.count = 4, .duration = 3s});
        test.rig.server_wakes = test.rig.now + stall;
        const Period period = test.watch(10 * stall);
        const double stall_ms = static_cast<double>(stall / 1ms);
        for (const std::string delay : {"input_ack_ms", "snapshot_gap_ms"}) {
            EXPECT_GT(figure(delay + ".p95", period), stall_ms * 0.4) << delay;
            EXPECT_GT(figure(delay + ".max", period), stall_ms * 0.95) << delay;
        }
        EXPECT_EQ(period.measured.counts.dropped, 0);
    }
}

TEST(BotScheduler, AStallThatOutlastsTheRunShowsToo) {
    BotRig test({});
    test.play({.count = 2, .duration = 2s});
    test.rig.server_wakes = Time::max();
    test.play({.count = 5, .duration = 2500ms, .ramp = 0s});
    test.scheduler.add_open_waits(test.rig.now);
    const Period end = test.watch(0s);
    EXPECT_NEAR(figure("snapshot_gap_ms.max", end), 2500, 70);
    EXPECT_EQ(figure("join_ms.max", end), 2500);
    EXPECT_EQ(end.measured.counts.unfinished_joins, 3);
}

TEST(BotScheduler, ItsOwnLatenessMarksTheRun) {
    BotRig test({});
    test.play({.count = 8, .duration = 2s});
    test.due = test.rig.now + 500ms;
    const Period period = test.watch(2s);
    EXPECT_NEAR(figure("generator_late_ms.max", period), 500, 35);
    EXPECT_TRUE(is_overloaded(period.measured));
}

TEST(BotScheduler, RefusalsAndDropsAreCountedByCause) {
    BotRig test({.behaviour = Behaviour::idle}, with_room_for(5));
    const Measurements joining = test.play({.count = 8, .duration = 3s}).measured;
    EXPECT_EQ(joining.counts.joined, 5);
    EXPECT_EQ(joining.counts.refused, 3);
    EXPECT_EQ(joining.refusals.at("full").count, 3);

    test.rig.match.kick(test.rig.match.people().front()->peer, "enough");
    const Measurements later = test.watch(2s).measured;
    EXPECT_EQ(later.counts.dropped, 1);
    EXPECT_EQ(later.drops.at("kicked").count, 1);
    EXPECT_EQ(later.counts.shots, 0);
}

TEST(BotScheduler, ChurnComesBackAsNewPlayers) {
    BotRig test({.behaviour = Behaviour::churn, .stay = 2s, .download = true});
    const Counts counts = test.play({.count = 4, .duration = 20s}).measured.counts;
    EXPECT_EQ(counts.joined, 4);
    EXPECT_GT(counts.joins, 16);
    EXPECT_EQ(counts.dropped + counts.refused, 0);
    EXPECT_GE(counts.content_bytes, counts.joins * built_in_pack().bytes.size());
    EXPECT_EQ(test.rig.match.counters().resumes, 0);
}

TEST(BotScheduler, TalksSeesRoundsChangeAndReconnects) {
    BotRig test({});
    test.play({.count = 4, .duration = 2s});
    const Counts talk = test.play({.count = 4, .duration = 5s, .say = {"one", "two"}}).measured.counts;
    EXPECT_EQ(talk.chat_sent, 8);
    EXPECT_EQ(talk.chat_heard, 32);

    test.rig.match.next_round();
    EXPECT_EQ(test.watch(20s).measured.counts.round_changes, 4);
    EXPECT_EQ(test.play({.count = 4, .duration = 3s, .reconnect = true}).measured.counts.reconnects, 4);
    EXPECT_EQ(test.rig.match.counters().resumes, 4);
}

// The server decides where a ship spawns, so each life begins with a flight to the spot.
TEST(BotScheduler, ACrowdGathersInOneSpotAndStays) {
    BotRig test({.behaviour = Behaviour::crowd});
    test.play({.count = 16, .duration = 2s});
    std::set<std::pair<const sim::Ship*, int>> arrived;
    for (int second = 0; second < 50; ++second) {
        test.watch(1s);
        for (const sim::Ship& ship : test.rig.match.world().ships) {
            const Fixed away = length(ship.flight.pose.position);
            if (away < 2000_fx) arrived.emplace(&ship, ship.status.life);
            if (arrived.contains({&ship, ship.status.life})) {
                EXPECT_LE(away.to_double(), 3000);
            }
        }
    }
    EXPECT_GE(arrived.size(), 16);
}

}  // namespace
}  // namespace farplane::bots
