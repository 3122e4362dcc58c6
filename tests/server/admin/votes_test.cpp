#include "tests/server/admin/admin_rig.hpp"
#include "tests/support/built_in_modes.hpp"

namespace farplane::admin {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(Admins, AVoteNeedsMoreThanHalfOfThoseWhoWereThere) {
    RigPlayer& a = arrive("A");
    RigPlayer& b = arrive("B");
    EXPECT_THAT(chat(a, "/vote kick B"), HasSubstr("needs 3 players"));
    RigPlayer& c = arrive("C");
    EXPECT_THAT(chat(a, "/vote mode capture"), HasSubstr("2 needed"));
    EXPECT_THAT(chat(a, "/yes"), HasSubstr("you have voted"));
    EXPECT_THAT(chat(arrive("Late"), "/yes"), HasSubstr("were not playing"));
    rig.run(Votes::length);
    EXPECT_EQ(rig.match.rules().setup.mode, built_in_mode::deathmatch);
    EXPECT_THAT(chat(a, "/vote mode capture"), HasSubstr("wait a little"));

    chat(b, "/vote arena " + content.arenas.back().name);
    chat(a, "/yes");
    EXPECT_THAT(chat(c, "/yes"), HasSubstr("The vote passed"));
    EXPECT_EQ(rig.match.rules().arena().name, content.arenas.back().name);

    chat(c, "/vote kick Late");
    chat(a, "/yes");
    chat(b, "/yes");
    EXPECT_EQ(fate(rig.players.back()), "banned for 10m: voted off");
    EXPECT_THAT(fate(arrive("Late")), HasSubstr("voted off"));
}

TEST_F(Admins, VotesCountAddressesAndDoNotOverruleTheHost) {
    constexpr net::IpAddress home = net::IpAddress::ipv4(0x0B000001);
    RigPlayer& first = arrive("First", home);
    RigPlayer& second = arrive("Second", home);
    RigPlayer& other = arrive("Other");
    run("set mode deathmatch");
    EXPECT_THAT(chat(other, "/vote mode teams"), HasSubstr("the host has fixed the mode"));
    run("set mode \"\"");
    EXPECT_THAT(chat(first, "/vote mode teams"), HasSubstr("2 needed"));
    EXPECT_THAT(chat(second, "/yes"), HasSubstr("you have voted"));
    run("drain");
    EXPECT_THAT(chat(other, "/yes"), HasSubstr("not carried out: the server is about to stop"));
    EXPECT_EQ(rig.match.rules().setup.mode, built_in_mode::deathmatch);
}

TEST_F(Admins, AVotedRoundComesBeforeTheOneThatAnAdminQueuedAndDoesNotReplaceIt) {
    RigPlayer& player = arrive("Pilot");
    const std::string arena = content.arenas.back().name;
    run("arena " + arena + " next");
    chat(player, "/vote mode teams");
    EXPECT_EQ(rig.match.rules().setup.mode, built_in_mode::teams);
    run("mode capture");
    EXPECT_EQ(run("next"), "now: deathmatch in " + arena);
    EXPECT_EQ(rig.match.upcoming_round(), match::RotationEntry{});
}

TEST_F(Admins, ASharedAddressIsNotBannedForOneOfItsPlayers) {
    constexpr net::IpAddress party = net::IpAddress::ipv4(0x0B000001);
    run("set trusted 11.0.0.0/24");
    RigPlayer& a = arrive("A", party);
    RigPlayer& b = arrive("B", party);
    RigPlayer& griefer = arrive("Griefer", party);
    chat(a, "/vote kick Griefer");
    chat(b, "/yes");
    EXPECT_EQ(fate(griefer), "banned for 10m: voted off");
    EXPECT_THAT(fate(arrive("Griefer")), StartsWith("banned"));
    EXPECT_EQ(run("ban B 1h"), "B is banned for 1h (key only; 1 sent off)");
    EXPECT_EQ(fate(arrive("C", party)), "in");
    EXPECT_EQ(fate(a), "in");
}

TEST_F(Admins, AVoteBansTheAddressOfSomeoneWhoIsAloneThere) {
    constexpr net::IpAddress home = net::IpAddress::ipv4(0x0B000001);
    RigPlayer& a = arrive("A");
    RigPlayer& b = arrive("B");
    arrive("Griefer", home);
    chat(a, "/vote kick Griefer");
    chat(b, "/yes");
    EXPECT_THAT(fate(arrive("New key", home)), StartsWith("banned"));
}

}  // namespace
}  // namespace farplane::admin
