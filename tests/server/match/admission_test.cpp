#include <gtest/gtest.h>

#include <set>

#include "server/match/seats/name_register.hpp"
#include "tests/support/built_in_modes.hpp"
#include "tests/support/match_rig.hpp"

namespace farplane::match {
namespace {

using namespace std::chrono_literals;

MatchSettings for_players(std::size_t count) {
    MatchSettings settings = MatchRig::endless();
    settings.max_players = count;
    settings.rotation = {{.mode = built_in_mode::teams}};
    return settings;
}

session::SessionEnd end_of(MatchRig& rig, const RigPlayer& player) {
    rig.run_until([&] { return player.session->end().has_value(); }, 60s);
    return player.session->end().value_or(session::SessionEnd{.why = "it did not end"});
}

const sight::RosterEntry& entry_of(const MatchRig& rig, ShipId id) { return rig.match.roster()[index_of(id)]; }

// Two players on a full server, of whom the second has scored.
struct FullServer : testing::Test {
    void SetUp() override {
        rig.join("Other");
        player = &rig.connect(options);
        player->fly_with_ai(pilot::Skill::ace, 1);
        ASSERT_TRUE(rig.run_until([&] { return player->session->totals().kills > 0; }, 3min));
        player->steer = nullptr;
        ship = player->ship();
        rig.run(1s);
        before = entry_of(rig, ship);
    }

    void expect_back_within(Duration limit) {
        const auto is_back = [&] { return rig.match.counters().resumes == 1 && player->playing(); };
        ASSERT_TRUE(rig.run_until(is_back, limit)) << player->session->status();
        EXPECT_EQ(player->ship(), ship);
        const sight::RosterEntry& after = entry_of(rig, ship);
        EXPECT_EQ(std::tie(after.name, after.team, after.score, after.seat),
                  std::tie(before.name, before.team, before.score, before.seat));
        EXPECT_EQ(rig.match.world().players(), 2);
        EXPECT_EQ(rig.match.people().size(), 2U);
    }

    MatchRig rig{for_players(2)};
    session::SessionOptions options{.identity = net::key_pair_from_seed(77), .name = "Ace"};
    RigPlayer* player = nullptr;
    ShipId ship{};
    sight::RosterEntry before;
};

TEST_F(FullServer, RefusesANewcomerAndSaysWhy) {
    const session::SessionEnd end = end_of(rig, rig.connect({.name = "Late"}));
    EXPECT_EQ(end.refusal, protocol::Refusal::full);
    EXPECT_EQ(end.why, "the server is full (its limit is 2 players)");
}

TEST_F(FullServer, KeepsTheSeatThroughAnOutageAndLeavesNoGhost) {
    player->link->set_link(net::dead_link);
    rig.run(1s);
    EXPECT_EQ(player->session->status(), "Waiting for the server");
    rig.run(7s);
    EXPECT_EQ(player->session->state(), session::SessionState::reconnecting);
    EXPECT_EQ(rig.match.world().players(), 1);
    EXPECT_EQ(end_of(rig, rig.connect({.name = "Late"})).refusal, protocol::Refusal::full);
    player->link->set_link({});
    expect_back_within(2s);
    EXPECT_EQ(player->session->totals().reconnects, 1U);
}

TEST_F(FullServer, ResumesAfterAChangedPort) {
    player->link->change_port();
    expect_back_within(4s);
}

TEST_F(FullServer, ResumesAfterACrashEvenUnderAnotherName) {
    player->session.reset();
    options.name = "Someone else";
    player = &rig.connect(options);
    expect_back_within(2500ms);
}

TEST_F(FullServer, FreesTheSeatAtOnceForOneWhoLeaves) {
    player->session->leave();
    EXPECT_EQ(end_of(rig, *player).cause, session::SessionEnd::Cause::left);
    EXPECT_EQ(entry_of(rig, rig.join("Ace").ship()).score, sim::Score{});
}

TEST_F(FullServer, GivesUpOnBothSidesWhenTheLinkStaysDead) {
    player->link->set_link(net::dead_link);
    EXPECT_EQ(end_of(rig, *player).cause, session::SessionEnd::Cause::lost);
    rig.run(20s);
    EXPECT_EQ(entry_of(rig, ship).seat, sight::SeatState::empty);
}

TEST(Admission, TwoCopiesWithOneKeyPlayEachOther) {
    MatchRig rig;
    const session::SessionOptions options{.identity = net::key_pair_from_seed(5), .name = "Twin"};
    const RigPlayer& first = rig.connect(options);
    rig.run(1s);
    const RigPlayer& second = rig.connect(options);
    rig.run(10s);
    ASSERT_TRUE(first.playing() && second.playing());
    EXPECT_EQ(first.session->totals().reconnects, 0U);
    EXPECT_EQ(first.session->player_name(), "Twin");
    EXPECT_EQ(second.session->player_name(), "Twin (2)");
}

TEST(Admission, OneHostCannotFillTheServerWithKeptSeats) {
    MatchRig rig(for_players(8));
    for (int i = 0; i < 8; ++i) rig.connect({.name = "Vanishing"}, {}, net::IpAddress::ipv4(0x0A010101));
    rig.run(2s);
    for (RigPlayer& player : rig.players) player.session.reset();
    rig.run(6s);
    EXPECT_TRUE(rig.join("Honest").playing());
}

TEST(Admission, APasswordIsAskedForCheckedAndGuarded) {
    MatchSettings settings = MatchRig::endless();
    settings.password = "sésame";
    MatchRig rig(settings);
    const auto attempt = [&](const char* password) -> RigPlayer& {
        return rig.connect({.password = password}, {}, net::IpAddress::ipv4(0x0A010101));
    };
    EXPECT_EQ(end_of(rig, attempt("")).refusal, protocol::Refusal::password_needed);
    for (int i = 0; i < 5; ++i) EXPECT_EQ(end_of(rig, attempt("guess")).refusal, protocol::Refusal::wrong_password);
    EXPECT_EQ(end_of(rig, attempt("sésame")).refusal, protocol::Refusal::locked_out);
    rig.run(61s);
    const RigPlayer& player = attempt("sésame");
    EXPECT_TRUE(rig.run_until([&] { return player.playing(); }));
}

TEST(Admission, NothingIsSentToAServerThatIsNotTrusted) {
    struct Door : MatchObserver {
        void on_arrival(const ClientInfo& /*person*/, Admission& /*admission*/) override { ++arrivals; }
        int arrivals = 0;
    } door;
    MatchRig rig;
    rig.match.add_observer(door);
    const RigPlayer& player = rig.connect({.password = "secret", .trust = [](const net::PublicKey&) { return false; }});
    EXPECT_EQ(end_of(rig, player).cause, session::SessionEnd::Cause::untrusted);
    rig.run(1s);
    EXPECT_EQ(door.arrivals, 0);
}

TEST(Admission, SpectatorsTakeNoSeatAndHaveALimitOfTheirOwn) {
    MatchSettings settings = for_players(1);
    settings.max_spectators = 1;
    MatchRig rig(settings);
    const RigPlayer& watcher = rig.connect({.spectate = true});
    const RigPlayer& player = rig.join("Player");
    rig.run(2s);
    const sight::Sight& sight = watcher.session->sight();
    EXPECT_FALSE(sight.own);
    EXPECT_NE(sight::find_contact(sight, entity_of(player.ship())), nullptr);
    EXPECT_EQ(end_of(rig, rig.connect({.spectate = true})).refusal, protocol::Refusal::spectators_full);
}

TEST(Admission, AKickAndAShutdownSayWhyAndEndTheSession) {
    MatchRig rig;
    const RigPlayer& first = rig.join("First");
    const RigPlayer& second = rig.join("Second");
    rig.match.kick(rig.match.people().front()->peer, "be \x1b[31mnice");
    EXPECT_EQ(end_of(rig, first).why, "be [31mnice");
    rig.match.shut_down("bedtime");
    EXPECT_EQ(end_of(rig, second).refusal, protocol::Refusal::shutdown);
}

TEST(Admission, AnAbsentServerIsReportedWithinSeconds) {
    MatchRig rig;
    const RigPlayer& player = rig.connect({}, net::dead_link);
    rig.run(6s);
    ASSERT_TRUE(player.session->end());
    EXPECT_EQ(player.session->end()->link, net::DisconnectCause::unreachable);
}

TEST(Names, LookAlikesAreToldApartAndStayWithinTheLimit) {
    NameRegister names;
    EXPECT_EQ(names.take(" Ace\n"), "Ace");
    EXPECT_EQ(names.take("ＡＣＥ"), "ＡＣＥ (2)");
    EXPECT_EQ(names.take("\u200D"), "Pilot");
    names.release("Ace");
    EXPECT_EQ(names.take("ace"), "ace");

    std::string longest;
    for (int i = 0; i < 16; ++i) longest += "語";
    std::set<std::string> given;
    for (int i = 0; i < 1100; ++i) ASSERT_LE(given.insert(names.take(longest)).first->size(), sight::max_name_bytes);
    EXPECT_EQ(given.size(), 1100U);
}

}  // namespace
}  // namespace farplane::match
