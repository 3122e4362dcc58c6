// A round's outcome must not depend on whose link held, or on who left and came back.

#include <gtest/gtest.h>

#include "server/match/seats/leavers.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;

MatchSettings in_mode(sim::ModeId mode) {
    MatchSettings settings = MatchRig::endless();
    settings.rotation = {{.mode = mode}};
    return settings;
}

const sight::RosterEntry& entry_of(const MatchRig& rig, const RigPlayer& player) {
    return rig.match.roster()[index_of(player.ship())];
}

RigPlayer& join_as(MatchRig& rig, const session::SessionOptions& options) {
    RigPlayer& player = rig.connect(options);
    EXPECT_TRUE(rig.run_until([&] { return player.playing(); }));
    return player;
}

void leave(MatchRig& rig, RigPlayer& player) {
    player.session->leave();
    rig.run(100ms);
}

// Ann has shot Bob down once, and both now sit still.
struct AfterAKill : testing::Test {
    static MatchSettings with_time_limit() {
        MatchSettings settings = MatchRig::endless();
        settings.round.time_limit = 4min;
        return settings;
    }

    void SetUp() override {
        ann->fly_with_ai(pilot::Skill::ace, 1);
        ASSERT_TRUE(rig.run_until([&] { return entry_of(rig, *ann).score.kills > 0; }, 3min));
        ann->steer = nullptr;
    }

    const session::SessionOptions as_bob{.identity = net::key_pair_from_seed(2), .name = "Bob"};
    MatchRig rig{with_time_limit()};
    RigPlayer* bob = &join_as(rig, as_bob);
    RigPlayer* ann = &rig.join("Ann");
};

TEST_F(AfterAKill, TheLeaderWinsThoughHerLinkIsDownWhenTimeRunsOut) {
    const ShipId leader = ann->ship();
    ASSERT_TRUE(rig.run_until([&] { return rig.match.round_status().phase_ends - rig.match.tick() < 10s; }, 4min));
    ann->link->set_link(net::dead_link);
    ASSERT_TRUE(rig.run_until([&] { return rig.match.round_status().phase == sim::Phase::results; }));
    EXPECT_EQ(rig.match.roster()[index_of(leader)].seat, sight::SeatState::away);
    EXPECT_EQ(rig.match.round_status().winner, entity_of(leader));
}

TEST_F(AfterAKill, WhoeverLeftStaysInTheStandings) {
    leave(rig, *ann);
    const std::vector<Standing> standings = rig.match.standings();
    ASSERT_EQ(standings.size(), 2U);
    EXPECT_EQ(standings[0].entry.name, "Ann");
    EXPECT_EQ(standings[0].entry.score.kills, 1);
    EXPECT_TRUE(standings[0].left);
    EXPECT_FALSE(standings[1].left);

    rig.match.next_round();
    EXPECT_EQ(rig.match.standings().size(), 1U);
}

TEST_F(AfterAKill, RejoiningKeepsTheDeathAndTheWaitToRespawn) {
    leave(rig, *bob);
    bob = &join_as(rig, as_bob);
    EXPECT_EQ(entry_of(rig, *bob).score.deaths, 1);
    EXPECT_EQ(rig.match.standings().size(), 2U);
    rig.run(2s);
    EXPECT_FALSE(rig.match.world()[bob->ship()].status.alive);
    rig.run(2s);
    EXPECT_TRUE(rig.match.world()[bob->ship()].status.alive);
}

TEST(Rejoining, DoesNotRenewTheChatLimitEvenAsASpectator) {
    MatchRig rig;
    const RigPlayer& listener = rig.join("Listener");
    for (const bool spectate : {false, false, true}) {
        RigPlayer& talker = join_as(rig, {.identity = net::key_pair_from_seed(2), .spectate = spectate});
        for (int line = 0; line < 5; ++line) talker.session->say(sight::ChatChannel::all, "again");
        rig.run(50ms);
        leave(rig, talker);
    }
    rig.run(1s);
    EXPECT_EQ(listener.chat.size(), 5U);
}

TEST(Rejoining, DoesNotUndoAnAdminsMoveAndNorDoesAsking) {
    MatchRig rig(in_mode(built_in_mode::teams));
    rig.connect({.spectate = true});
    const session::SessionOptions wants_red{.identity = net::key_pair_from_seed(2), .choices = {.team = Team::red}};
    RigPlayer* player = &join_as(rig, wants_red);
    rig.match.move(player->ship(), Team::blue);

    for (const bool in_the_next_round : {false, true}) {
        leave(rig, *player);
        if (in_the_next_round) rig.match.next_round();
        player = &join_as(rig, wants_red);
        EXPECT_EQ(entry_of(rig, *player).team, Team::blue);
    }
    player->session->set_choices({});
    player->session->set_choices({.team = Team::red});
    rig.run(1s);
    EXPECT_EQ(entry_of(rig, *player).team, Team::blue);
    ASSERT_FALSE(player->chat.empty());
    EXPECT_EQ(player->chat.back().text, "An admin has put you on this team.");
}

TEST(Leavers, PastTheLimitForgetThoseWhoDidLeast) {
    Leavers leavers;
    const net::PublicKey scorer = net::key_pair_from_seed(1).public_key;
    leavers.add(scorer, {.entry = {.score = {.kills = 1}}, .played_this_round = true});
    for (std::size_t i = 0; i < Leavers::limit + 2; ++i) leavers.add(std::nullopt, {.played_this_round = true});
    std::vector<Standing> standings;
    leavers.append_standings(standings);
    EXPECT_EQ(standings.size(), 40'960U);
    EXPECT_TRUE(leavers.take(scorer));
}

TEST(ScoreLimit, CountsAPersonInPlaceOfTheAiThatMakesRoom) {
    // At every moment between two rounds of housekeeping.
    for (Duration wait{}; wait < 200ms; wait += 25ms) {
        MatchRig rig({.fill = 4});
        rig.run(wait);
        rig.join("One");
        rig.run(1s);
        EXPECT_EQ(rig.match.round_status().score_limit, 8 + 4);
    }
}

// Red has the first, third and fifth to join.
struct UnevenTeams : testing::Test {
    void join_and_lose_blue(int players, int blues_who_leave) {
        for (int i = 0; i < players; ++i) rig.join("Pilot");
        rig.run(1s);
        for (int i = 0; i < blues_who_leave; ++i) rig.players[static_cast<std::size_t>(2 * i + 1)].session->leave();
    }

    [[nodiscard]] std::ptrdiff_t blues() const {
        return std::ranges::count(rig.match.roster(), Team::blue, &sight::RosterEntry::team);
    }

    MatchRig rig{in_mode(built_in_mode::teams)};
};

TEST_F(UnevenTeams, AnEmptiedTeamIsRefilledAtOnce) {
    join_and_lose_blue(4, 2);
    rig.run(1s);
    EXPECT_EQ(blues(), 1);
    EXPECT_EQ(entry_of(rig, rig.players[2]).team, Team::blue);
}

TEST_F(UnevenTeams, WaitHalfAMinuteForADeathAndNoLonger) {
    join_and_lose_blue(6, 2);
    rig.run(29s);
    EXPECT_EQ(blues(), 1);
    rig.run(2s);
    EXPECT_EQ(blues(), 2);
}

TEST_F(UnevenTeams, ATeamThatWasRefusedOnJoiningCanBeAskedForAgain) {
    const session::SessionOptions wants_red{.choices = {.team = Team::red}};
    RigPlayer& first = join_as(rig, wants_red);
    const RigPlayer& second = join_as(rig, wants_red);
    EXPECT_EQ(entry_of(rig, second).team, Team::blue);
    leave(rig, first);
    second.session->set_choices({.team = Team::red, .ready = true});
    rig.run(1s);
    EXPECT_EQ(entry_of(rig, second).team, Team::red);
}

TEST(Rejoining, DuringTheFirstDownloadIsStillAFirstJoin) {
    MatchRig rig;
    const RigPlayer& player = rig.connect({}, {.bandwidth = 256'000});
    ASSERT_TRUE(rig.run_until([&] { return player.session->totals().content_bytes > 0; }));
    player.link->change_port();
    ASSERT_TRUE(rig.run_until([&] { return player.playing(); }, 1min));
    EXPECT_EQ(rig.match.counters().joins, 1U);
    EXPECT_EQ(rig.match.counters().resumes, 0U);
}

TEST(Fill, AChangeOfSkillReachesTheAiThatIsFlying) {
    const auto hits_in_a_minute = [](pilot::Skill changed_to) {
        MatchSettings settings = MatchRig::endless();
        settings.fill = 16;
        settings.fill_skill = pilot::Skill::rookie;
        MatchRig rig(settings);
        rig.connect({.spectate = true});
        settings.fill_skill = changed_to;
        rig.match.change_settings(settings);
        rig.run(1min);
        std::uint32_t hits = 0;
        for (const sim::Ship& ship : rig.match.world().ships) hits += ship.hits;
        return hits;
    };
    EXPECT_GT(hits_in_a_minute(pilot::Skill::ace), hits_in_a_minute(pilot::Skill::rookie) * 5 / 4);
}

TEST(Idling, IsNotEndedByWhatTheGameDoesByItselfNorByBeingKilled) {
    MatchSettings settings = MatchRig::endless();
    settings.fill = 2;
    settings.fill_skill = pilot::Skill::ace;
    MatchRig rig(settings);
    RigPlayer& player = rig.join("Idler");
    player.steer = [&](session::Session&) {
        return sim::Input{.target = static_cast<EntityId>(rig.match.tick().raw % 8)};
    };
    const Tick start = rig.match.tick();
    ASSERT_TRUE(rig.run_until([&] { return entry_of(rig, player).score.deaths == 2; }, 5min));
    const ClientInfo& person = *rig.match.people().front();
    EXPECT_GE(person.idle_for, rig.match.tick() - start);

    player.steer = [](session::Session&) { return sim::Input{.pitch = 1}; };
    rig.run(1s);
    EXPECT_LT(person.idle_for, 1s);
}

TEST(Idling, StandsStillThroughAHeldWarmUpAndTheResults) {
    MatchSettings settings = MatchRig::endless();
    settings.round.time_limit = 3s;
    settings.round.results = 1min;
    MatchRig rig(settings);
    rig.match.hold_warm_up(true);
    rig.join("Waiting");
    rig.run(20s);
    rig.match.end_warm_up();
    rig.run(30s);
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::results);
    EXPECT_NEAR(rig.match.people().front()->idle_for.count(), 3 * sim::ticks_per_second, 2);
}

TEST(Hold, GivesARestartedRoundAWarmUpThatTheSettingsLack) {
    MatchRig rig;
    rig.join("One");
    rig.match.hold_warm_up(true);
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::playing);
    rig.match.restart_round();
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::warm_up);
    rig.run(10s);
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::warm_up);

    rig.match.end_warm_up();
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::playing);
    rig.match.next_round();
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::playing);
    EXPECT_FALSE(rig.match.round_status().held);
}

TEST(Seed, RepeatsTheRotationsRoundsWhateverHappensBetween) {
    const auto third_seed = [](std::size_t fill, bool interrupted) {
        MatchRig rig({.fill = fill, .round = {.seed = 7}});
        if (interrupted) {
            leave(rig, rig.join("Visitor"));
            rig.match.restart_round();
            rig.match.queue_round({.mode = built_in_mode::teams});
            rig.match.next_round();
        }
        rig.match.next_round();
        rig.match.next_round();
        return rig.match.rules().setup.seed;
    };
    Random seeds(7);
    std::ignore = seeds.next();
    const std::uint64_t expected = seeds.next();
    EXPECT_EQ(third_seed(0, false), expected);
    EXPECT_EQ(third_seed(4, true), expected);
}

TEST(AStarvedServer, CountsNoHonestClientAsAnOffender) {
    MatchRig rig;
    rig.join("Honest").fly_with_ai(pilot::Skill::ace, 1, pilot::Orders::roam);
    for (int stall = 0; stall < 20; ++stall) {
        rig.server_wakes = rig.now + 1s;
        rig.run(1100ms);
    }
    rig.run(15s);
    EXPECT_GT(rig.match.counters().skipped_ticks, 900U);
    EXPECT_EQ(rig.match.counters().offences, decltype(MatchCounters::offences){});
}

}  // namespace
}  // namespace farplane::match
