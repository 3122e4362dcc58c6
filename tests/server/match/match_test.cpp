#include <gtest/gtest.h>

#include <thread>

#include "server/match/recorder.hpp"
#include "shared/replay/replay_summary.hpp"
#include "shared/system/error.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;

MatchSettings teams_with_fill(std::size_t fill) {
    MatchSettings settings = MatchRig::endless();
    settings.fill = fill;
    settings.rotation = {{.mode = built_in_mode::teams}};
    return settings;
}

std::ptrdiff_t count_of(const MatchRig& rig, sight::SeatState seat, Team team) {
    return std::ranges::count_if(rig.match.roster(),
                                 [&](const sight::RosterEntry& e) { return e.seat == seat && e.team == team; });
}

struct Diary : MatchObserver {
    void on_round_start(const sight::Sight& sight) override {
        entries.push_back("start " + std::string(sight.rules->mode().name));
    }
    void on_round_end(const sight::Sight& /*sight*/) override { entries.emplace_back("end"); }
    std::vector<std::string> entries;
};

TEST(Match, SimulatesNothingWhileNobodyIsConnected) {
    MatchRig rig(teams_with_fill(8));
    rig.run(10s);
    EXPECT_EQ(rig.match.counters().ticks, 0U);
    rig.join("One");
    const Tick start = rig.match.tick();
    rig.run(10s);
    EXPECT_NEAR((rig.match.tick() - start).count(), 600, 1);
}

TEST(Match, CatchesUpWithinABoundAfterAStallAndPlayRecovers) {
    MatchRig rig;
    RigPlayer& player = rig.join("One");
    player.fly_with_ai(pilot::Skill::ace, 1, pilot::Orders::roam);
    rig.run(3s);
    const Tick before = rig.match.tick();
    rig.server_wakes = rig.now + 2s;
    Duration longest_ack{};
    rig.run_until([&] { return rig.match.tick() != before; });
    EXPECT_EQ(rig.match.tick() - before, Ticks(12));
    rig.run_until(
        [&] {
            for (const Duration ack : player.session->samples().input_acks) longest_ack = std::max(longest_ack, ack);
            return false;
        },
        1s);
    EXPECT_GT(longest_ack, 1900ms);

    const session::SessionTotals settled = player.session->totals();
    rig.run(5s);
    EXPECT_EQ(player.session->totals().prediction_misses, settled.prediction_misses);
    EXPECT_GT(player.session->totals().predictions, settled.predictions + 140);
    EXPECT_EQ(settled.reconnects, 0U);
}

TEST(Match, AiMakesRoomForPeopleAndComesBack) {
    MatchRig rig(teams_with_fill(4));
    RigPlayer& player = rig.join("One");
    rig.join("Two");
    rig.run(1s);
    EXPECT_EQ(rig.match.world().players(), 4);
    EXPECT_EQ(count_of(rig, sight::SeatState::ai, Team::red) + count_of(rig, sight::SeatState::ai, Team::blue), 2);
    player.session->leave();
    rig.run(1s);
    EXPECT_EQ(count_of(rig, sight::SeatState::ai, Team::red) + count_of(rig, sight::SeatState::ai, Team::blue), 3);
}

TEST(Teams, FriendsShareASideWhileAiCanEvenItOut) {
    MatchRig rig(teams_with_fill(6));
    for (int i = 0; i < 4; ++i) {
        rig.connect({.choices = {.team = Team::blue}});
        rig.run(1s);
    }
    EXPECT_EQ(count_of(rig, sight::SeatState::human, Team::blue), 3);
    EXPECT_EQ(count_of(rig, sight::SeatState::human, Team::red), 1);
    EXPECT_EQ(count_of(rig, sight::SeatState::ai, Team::red), 2);

    RigPlayer& last = rig.players.back();
    last.session->set_choices({.team = Team::red});
    last.session->set_choices({.team = Team::blue});
    rig.run(1s);
    ASSERT_EQ(last.chat.size(), 1U);
    EXPECT_EQ(last.chat.front().text, "That team has too many players.");
}

TEST(Teams, WithNoAiTheNewestPersonMovesAndIsTold) {
    MatchSettings settings = teams_with_fill(0);
    settings.round.warm_up = 10min;
    MatchRig rig(settings);
    for (const char* name : {"Red 1", "Blue 1", "Red 2", "Blue 2"}) rig.join(name);
    rig.players[1].session->leave();
    rig.players[3].session->leave();
    rig.run(2s);
    EXPECT_NE(rig.match.roster()[0].team, rig.match.roster()[2].team);
    EXPECT_TRUE(rig.players[0].chat.empty());
    EXPECT_EQ(rig.players[2].chat.size(), 1U);
}

TEST(Chat, TeamLinesReachOnlyTheTeam) {
    MatchSettings settings = teams_with_fill(0);
    settings.message_of_the_day = "Welcome\r\n\r\nBe kind";
    MatchRig rig(settings);
    for (const char* name : {"Пилот", "Enemy", "Ally"}) rig.join(name);
    rig.players[0].session->say(sight::ChatChannel::team, "左へ");
    rig.run(1s);
    const sight::ChatLine expected{sight::ChatChannel::team, "Пилот", rig.match.roster()[0].team, "左へ"};
    EXPECT_EQ(rig.players[2].chat.back(), expected);
    ASSERT_EQ(rig.players[1].chat.size(), 2U);
    EXPECT_EQ(rig.players[1].chat.back().text, "Be kind");
}

TEST(Chat, ReconnectingDoesNotRenewTheAllowance) {
    MatchRig rig;
    const RigPlayer& talker = rig.join("Talker");
    const RigPlayer& listener = rig.join("Listener");
    for (int visit = 0; visit < 3; ++visit) {
        for (int line = 0; line < 5; ++line) talker.session->say(sight::ChatChannel::all, "again");
        rig.run(50ms);
        talker.session->reconnect();
        ASSERT_TRUE(rig.run_until([&] { return talker.playing(); }));
    }
    rig.run(1s);
    EXPECT_EQ(listener.chat.size(), 5U);
}

TEST(Rounds, WarmUpPointsAreNotKeptByBeingAwayAsItEnds) {
    MatchSettings settings = MatchRig::endless();
    settings.round.warm_up = 1h;
    MatchRig rig(settings);
    rig.join("Target");
    RigPlayer& player = rig.join("Away");
    const ShipId id = player.ship();
    player.fly_with_ai(pilot::Skill::ace, 1);
    ASSERT_TRUE(rig.run_until([&] { return rig.match.world()[id].score.points > 0; }, 3min));
    player.link->set_link(net::dead_link);
    rig.run(6s);
    rig.match.end_warm_up();
    player.link->set_link({});
    ASSERT_TRUE(rig.run_until([&] { return rig.match.world().has(id); }));
    EXPECT_EQ(rig.match.world()[id].score, sim::Score{});
}

TEST(Rounds, WarmUpEndsWhenEveryoneIsReady) {
    MatchSettings settings = teams_with_fill(4);
    settings.round.warm_up = 10min;
    MatchRig rig(settings);
    const RigPlayer& player = rig.join("One");
    rig.run(20s);
    EXPECT_EQ(player.session->sight().round.phase, sim::Phase::warm_up);
    player.session->set_choices({.ready = true});
    EXPECT_TRUE(rig.run_until([&] { return player.session->sight().round.phase == sim::Phase::playing; }, 10s));
}

TEST(Rounds, FollowTheRotationAndShowExactResults) {
    MatchSettings settings = teams_with_fill(40);
    settings.rotation.push_back({built_in_mode::deathmatch, ArenaId{1}});
    settings.round.time_limit = 40s;
    MatchRig rig(settings);
    Diary diary;
    rig.match.add_observer(diary);
    session::Session& session = *rig.join("One", {.latency = 100ms, .loss = 0.05}).session;

    ASSERT_TRUE(rig.run_until([&] { return session.sight().round.phase == sim::Phase::results; }, 1min));
    EXPECT_EQ(session.sight().round, rig.match.round_status());
    EXPECT_TRUE(std::ranges::equal(*session.sight().roster, rig.match.roster(), {}, &sight::RosterEntry::score,
                                   &sight::RosterEntry::score));
    EXPECT_GT(rig.match.counters().kills, 10U);

    ASSERT_TRUE(rig.run_until([&] { return session.sight().rules->setup.mode == built_in_mode::deathmatch; }));
    rig.run(2s);
    EXPECT_EQ(session.sight().rules->setup, rig.match.rules().setup);
    EXPECT_EQ((*session.sight().roster)[5], rig.match.roster()[5]);
    EXPECT_EQ(session.totals().malformed + session.totals().reconnects, 0U);
    EXPECT_EQ(diary.entries, (std::vector<std::string>{"start teams", "end", "start deathmatch"}));
}

TEST(Rounds, AnAbandonedRoundStartsAfreshForTheNextPlayer) {
    MatchRig rig(teams_with_fill(16));
    const RigPlayer& player = rig.join("One");
    ASSERT_TRUE(rig.run_until([&] { return rig.match.round_status().team_points[0] > 0; }, 2min));
    player.session->leave();
    rig.run(1s);
    EXPECT_EQ(rig.match.round_status().team_points[0], 0);
}

TEST(Rounds, ARushGetsALargerFieldEvenIfItNeverSettles) {
    MatchSettings settings = MatchRig::endless();
    settings.max_players = 128;
    MatchRig rig(settings);
    for (int i = 0; i < 64; ++i) rig.connect({});
    for (int second = 0; second < 25; ++second) {
        rig.connect({});
        rig.run(1s);
    }
    EXPECT_GT(rig.match.rules().setup.expected_players, 64);
}

TEST(Recorder, AllPlayReachesTheDiskOnceTheLastPersonHasLeft) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "match.fpr";
    Recorder recorder({.path = file});
    MatchRig rig;
    rig.match.add_observer(recorder);
    const RigPlayer& player = rig.join("One");
    rig.run(2s);
    player.session->leave();
    rig.run(1s);

    // The file is written on another thread.
    std::optional<Duration> length;
    for (const Time limit = Clock::now() + 20s; !length && Clock::now() < limit;) {
        try {
            length = replay::summarise_replay(file).length;
        } catch (const BadInput&) {
            std::this_thread::sleep_for(5ms);
        }
    }
    EXPECT_EQ(length, std::chrono::ceil<Duration>(Ticks(rig.match.counters().ticks)));
}

// 400 ships, watched by one client.
TEST(Bandwidth, StaysWithinItsBudgetAmong128OnAPoorLink) {
    MatchRig rig(teams_with_fill(128));
    RigPlayer& player = rig.join("One", {.latency = 100ms});
    player.fly_with_ai(pilot::Skill::ace, 3);
    rig.run(5s);
    const std::uint64_t before = player.session->traffic().received.bytes;
    rig.run(30s);
    EXPECT_LE((player.session->traffic().received.bytes - before) * 8 / 30, 128'000U);
}

}  // namespace
}  // namespace farplane::match
