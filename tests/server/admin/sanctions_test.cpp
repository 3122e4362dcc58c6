#include "shared/system/files.hpp"
#include "tests/server/admin/admin_rig.hpp"
#include "tests/support/contains_pattern.hpp"

namespace farplane::admin {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Admins, ABanCoversKeyAndAddressUntilItRunsOut) {
    constexpr net::IpAddress home = net::IpAddress::ipv4(0x0B000001);
    RigPlayer& cheat = arrive("Cheat", home);
    EXPECT_EQ(run("ban cheat 30s aimbot"), "Cheat is banned for 30s: aimbot (key and address 11.0.0.1; 1 sent off)");
    EXPECT_EQ(fate(cheat), "banned for 30s: aimbot");
    EXPECT_THAT(fate(arrive("Cheat")), StartsWith("banned"));
    EXPECT_THAT(fate(arrive("New key", home)), StartsWith("banned"));
    EXPECT_EQ(fate(arrive("Root", home)), "in");
    rig.run(30s);
    EXPECT_EQ(fate(arrive("Cheat", home)), "in");
    EXPECT_EQ(run("bans"), "there are no bans");

    EXPECT_EQ(run("ban 11.0.0.0/8"), "11.0.0.0/8 is banned (for ever; 16777216 addresses; 1 sent off)");
    EXPECT_EQ(fate(arrive("Neighbour", net::IpAddress::ipv4(0x0BFFFFFF))), "banned");
    EXPECT_EQ(run("unban 11.0.0.0/8"), "lifted the ban on 11.0.0.0/8");
    EXPECT_EQ(fate(arrive("Neighbour", net::IpAddress::ipv4(0x0BFFFFFF))), "in");
}

TEST_F(Admins, ALongListOfBansIsShownFromItsNewestThousand) {
    std::string file;
    for (int i = 0; i < 1002; ++i) {
        file += "[[ban]]\naddress = '11.0." + std::to_string(i / 256) + "." + std::to_string(i % 256) + "'\n";
    }
    folder.write("bans.toml", file);
    run("reload");
    const std::string list = run("bans");
    EXPECT_THAT(list, testing::StartsWith("2 older bans are listed only in bans.toml\n- 11.0.0.2"));
    EXPECT_EQ(std::ranges::count(list, '\n'), 1000);
}

TEST_F(Admins, BanOrMuteSomeoneWhoHasJustLeftAndNobodyElse) {
    constexpr net::IpAddress home = net::IpAddress::ipv4(0x0B000001);
    RigPlayer& ann = arrive("Ann");
    RigPlayer& bobby = arrive("Bobby");
    for (RigPlayer* player : {&arrive("Ann Lee"), &arrive("Bob", home), &arrive("10.0.0.0/8")})
        player->session->leave();
    rig.run(1s);
    const std::string bobs_key = to_string(key_of("Bob").public_key);
    EXPECT_THAT(run("recent"), HasSubstr(bobs_key + " Bob"));
    EXPECT_EQ(run("kick Bob"), "error: Bob has left (their key is " + bobs_key + ")");
    EXPECT_THAT(run("ban Ann Lee"), StartsWith("error: Ann Lee has left"));
    EXPECT_THAT(run("ban 10.0.0.0/8"), HasSubstr("also the name of someone who has left"));

    EXPECT_EQ(run("ban Bob 1h rude"), "Bob is banned for 1h: rude (key and address 11.0.0.1; 0 sent off)");
    EXPECT_EQ(run("mute \"Ann Lee\" 5m"), "muted Ann Lee for 5m");
    EXPECT_THAT(fate(arrive("New key", home)), StartsWith("banned"));
    EXPECT_THAT(chat(arrive("Ann Lee"), "hello"), StartsWith("You are muted"));
    EXPECT_EQ(fate(ann), "in");
    EXPECT_EQ(fate(bobby), "in");
}

TEST_F(Admins, TwoWhoLeftUnderOneNameAreNotGuessedBetween) {
    for (int i = 0; i < 2; ++i) {
        rig.join("Bob").session->leave();
        rig.run(1s);
    }
    EXPECT_THAT(run("ban Bob"), HasSubstr("fits several people who have left"));
}

TEST_F(Admins, ComingBackUnderAnotherNameIsNoEscape) {
    arrive("Bob").session->leave();
    rig.run(1s);
    RigPlayer& alias = rig.connect({.identity = key_of("Bob"), .name = "Saint"});
    rig.run(2s);
    EXPECT_THAT(run("ban Bob"), HasSubstr("1 sent off"));
    EXPECT_EQ(fate(alias), "banned");
}

TEST_F(Admins, ABanSaysWhoGaveItAndWhen) {
    RigPlayer& root = arrive("Root");
    arrive("Bob");
    chat(root, "/ban Bob spam");
    EXPECT_THAT(run("bans"), contains_pattern("Bob banned: spam \\(by Root, 2030-01-01T01:00:0.Z\\)"));
    EXPECT_THAT(read_file(folder.path() / "bans.toml", 1000),
                HasSubstr("by = \"Root\"\nby_key = \"" + to_string(key_of("Root").public_key) + "\"\nwhen = 2030-"));
    EXPECT_THAT(logged(), Contains(contains_pattern(" ban name=Bob .* reason=spam until=\"\" by=Root")));
}

TEST_F(Admins, ABanMayEndAtADate) {
    rig.run(200ms);
    for (const char* line : {"ban 11.0.0.1 until 2030-01-03 spam", "ban 11.0.0.2 2030-01-03 spam",
                             "ban 11.0.0.3 UNTIL 2030-01-03 01:00+01:00 spam"}) {
        EXPECT_THAT(run(line), contains_pattern("is banned for 1d2(3h|2h59m5.s): spam")) << line;
    }
    EXPECT_THAT(run("ban 11.0.0.4 until 2029-12-31"), HasSubstr("that date has passed"));
    EXPECT_THAT(run("ban 11.0.0.4 until 9999-12-31"), HasSubstr("too far off"));
    for (const char* line : {"ban 11.0.0.4 until 01/02/2031", "ban 11.0.0.4 2031-02-30", "ban 11.0.0.4 until 2031"}) {
        EXPECT_THAT(run(line), HasSubstr("is not a date")) << line;
    }
    EXPECT_THAT(run("ban 11.0.0.4 until they apologise"), HasSubstr("banned: until they apologise (for ever"));
}

TEST_F(Admins, AMuteOutlastsRejoiningButNotItsTime) {
    arrive("Loud");
    EXPECT_EQ(run("mute loud"), "muted Loud for ever");
    run("mute loud 10s spam");
    EXPECT_THAT(run("mutes"), contains_pattern("^[0-9a-f]{64} - Loud muted for [0-9]+s: spam \\(by console, .*Z\\)$"));
    run("kick loud");
    RigPlayer& loud = arrive("Loud");
    EXPECT_THAT(chat(loud, "buy gold"), testing::AllOf(HasSubstr("You are muted for"), Not(HasSubstr("gold"))));
    rig.run(10s);
    EXPECT_THAT(chat(loud, "sorry"), HasSubstr("sorry"));
    EXPECT_EQ(run("mutes"), "there are no mutes");
    EXPECT_THAT(run("prune"), testing::EndsWith(": 1"));
}

TEST_F(Admins, WhatAnotherServerBansOrMutesHoldsHereWithinASecond) {
    RigPlayer& cheat = arrive("Cheat");
    RigPlayer& loud = arrive("Loud");
    ModerationFiles other(folder.path(), log);
    other.bans.change([](Sanctions& bans) { bans.add({.key = key_of("Cheat").public_key, .reason = "aimbot"}); });
    other.mutes.change([](Sanctions& mutes) { mutes.add({.key = key_of("Loud").public_key, .name = "Old name"}); });
    other.wait_for_disk();
    rig.run(1s);
    EXPECT_EQ(fate(cheat), "banned: aimbot");
    EXPECT_EQ(chat(loud, "hello"), "You are muted.\n");
    EXPECT_EQ(run("unmute old name"), "unmuted old name");
    EXPECT_EQ(chat(loud, "hello"), "hello\n");
}

TEST_F(Admins, AreToldOnceOfABanThatCouldNotBeSavedAndItIsSavedLater) {
    RigPlayer& root = arrive("Root");
    RigPlayer& guest = arrive("Guest");
    run("ban 11.0.0.1");
    EXPECT_EQ(admin.take_warning(), "");
    folder.write("bans.toml", "[[ban");
    EXPECT_THAT(chat(root, "/ban 11.0.0.2"), contains_pattern("is banned .*\nwarning: .* not saved"));
    EXPECT_THAT(admin.take_warning(), testing::AllOf(HasSubstr("not saved"), HasSubstr("bans.toml:1")));
    rig.run(3s);
    EXPECT_EQ(admin.take_warning(), "");
    const auto warning = testing::Field(&sight::ChatLine::text, HasSubstr("not saved"));
    EXPECT_THAT(root.chat, Contains(warning).Times(1));
    EXPECT_THAT(guest.chat, Not(Contains(warning)));

    folder.write("bans.toml", "");
    rig.run(2s);
    EXPECT_THAT(read_file(folder.path() / "bans.toml", 1000), HasSubstr("11.0.0.2"));
}

TEST_F(Admins, AClockThatJumpsAheadDeletesNoBan) {
    rig.run(1s);
    run("ban 11.0.0.1 1h");
    admin.step(rig.now, new_year + 24h * 365);
    run("ban 11.0.0.2");
    run("reload");
    EXPECT_THAT(fate(arrive("Cheat", net::IpAddress::ipv4(0x0B000001))), StartsWith("banned for"));
}

TEST_F(Admins, AReportNotesTheReplayAndTheMomentAndReachesTheStaff) {
    RigPlayer& ann = arrive("Ann");
    RigPlayer& mod = arrive("Mod");
    RigPlayer& cy = arrive("Cy");
    arrive("Bob").session->leave();
    rig.run(1s);
    recorded = {folder.path() / "round.fpr", 252'400ms};
    EXPECT_THAT(chat(ann, "/report Bob"), HasSubstr("usage: report PLAYER REASON"));
    EXPECT_EQ(chat(ann, "/report Bob rams \"friends\""), "Thank you. Your report on Bob is noted.\n");
    EXPECT_THAT(chat(ann, "/report Cy also"), HasSubstr("wait a minute"));
    const auto notice = testing::Field(&sight::ChatLine::text, "Ann reports Bob: rams \"friends\"");
    EXPECT_THAT(mod.chat, Contains(notice));
    EXPECT_TRUE(cy.chat.empty());
    EXPECT_THAT(run("reports"), testing::EndsWith(recorded->file.string() + " --at 4m12s]"));

    const ModerationFiles other(folder.path(), log);
    ASSERT_EQ(other.reports->all().size(), 1U);
    EXPECT_EQ(other.reports->all()[0].key, key_of("Bob").public_key);
    EXPECT_EQ(other.reports->all()[0].reason, "rams \"friends\"");
}

}  // namespace
}  // namespace farplane::admin
