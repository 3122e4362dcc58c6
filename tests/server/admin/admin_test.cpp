#include "server/admin/admin.hpp"

#include <gmock/gmock.h>

#include "shared/system/files.hpp"
#include "tests/support/built_in_content.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/match_rig.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::admin {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

net::KeyPair key_of(const std::string& name) { return net::key_pair_from_seed(std::hash<std::string>()(name)); }

struct Admins : testing::Test {
    Admins() {
        rig.before_server = [this] { admin.step(rig.now, log::WallTime(rig.now.time_since_epoch())); };
    }

    // Runs until they are in or turned away.
    RigPlayer& arrive(const std::string& name, const net::IpAddress& host = net::any_host) {
        RigPlayer& player = rig.connect({.identity = key_of(name), .name = name}, {}, host);
        rig.run_until([&] { return player.playing() || player.session->end(); });
        return player;
    }

    std::string run(std::string_view line) {
        std::string reply = admin.run({"console", "host"}, line);
        rig.run(200ms);
        return reply;
    }

    // What the server says to them next.
    std::string chat(RigPlayer& player, std::string_view text) {
        player.chat.clear();
        player.session->say(sight::ChatChannel::all, text);
        rig.run(1500ms);
        std::string heard;
        for (const sight::ChatLine& line : player.chat) heard += line.text + "\n";
        return heard;
    }

    static std::string fate(const RigPlayer& player) {
        return player.session->end() ? player.session->end()->why : "in";
    }

    const sim::Content& content = *built_in_pack().content;
    settings::ServerSettings settings{.match = MatchRig::endless(), .admins = {key_of("Root").public_key}};
    MatchRig rig{settings.match};
    std::vector<std::string> logged;
    log::Log log{log::LogFormat::text, [this](std::string line) { logged.push_back(std::move(line)); }};
    ScratchFolder folder;
    Worker disk;
    net::Invitation invitation{.addresses = {{"example.org", 32001}}, .key = key_of("Server").public_key};
    Admin admin{{.match = rig.match,
                 .content = content,
                 .log = log,
                 .settings = settings,
                 .change_settings =
                     [this](settings::ServerSettings changed) {
                         rig.match.change_settings((settings = std::move(changed)).match);
                     },
                 .invitation = [this] { return invitation; },
                 .bans = BanList(folder.path() / "bans.toml", disk, log),
                 .votes = Votes(rig.match, settings.address_limit)}};
};

TEST_F(Admins, GetAnInvitationThatChatDoesNotCut) {
    const std::string key = to_string(*invitation.key);
    EXPECT_EQ(run("invite"), "farplane://example.org:32001/key=" + key);
    EXPECT_EQ(run("invite red five"), "farplane://example.org:32001/party=red%20five/key=" + key);
    EXPECT_THAT(run("invite " + std::string(65, 'x')), HasSubstr("may have 64 bytes"));

    invitation.directory = "https://example.org/" + std::string(400, 'd');
    EXPECT_EQ(net::parse_invitation(chat(arrive("Root"), "/invite")), invitation);
    EXPECT_THAT(chat(arrive("Guest"), "/invite"), HasSubstr("for admins"));
}

TEST_F(Admins, NameAPlayerByIdNameOrAnUnambiguousPart) {
    RigPlayer& ann = arrive("Ann Lee");
    RigPlayer& anna = arrive("Anna");
    RigPlayer& impostor = arrive("#0");
    EXPECT_THAT(run("status"), HasSubstr(to_string(key_of("Anna").public_key) + " Anna"));
    EXPECT_THAT(run("kick ann"), StartsWith("error: that fits 2 people"));
    EXPECT_THAT(run("kick \"\""), StartsWith("error: nobody"));
    EXPECT_EQ(run("KICK anna go away"), "kicked Anna");
    EXPECT_THAT(run("kick #0"), StartsWith("error: that fits 2 people"));
    EXPECT_EQ(run("kick ann lee"), "kicked Ann Lee");
    EXPECT_EQ(fate(anna), "kicked: go away");
    EXPECT_EQ(fate(ann), "kicked by an admin");
    EXPECT_EQ(fate(impostor), "in");
}

TEST_F(Admins, ANameThatPassesForSomethingElseBansNobodyElse) {
    RigPlayer& ada = arrive("Ada");
    arrive("Ada (2)");
    arrive("0.0.0.0/0");
    const std::string address = to_string(rig.match.people().at(1)->address.host);
    EXPECT_THAT(run("ban Ada (2)"), StartsWith("error: that fits 2 people"));
    EXPECT_THAT(run("ban 0.0.0.0/0"), StartsWith("error: that is also the name of #2"));
    EXPECT_EQ(run("ban \"Ada (2)\" impostor"),
              "Ada (2) is banned: impostor (for ever; key and address " + address + "; 1 sent off)");
    EXPECT_EQ(run("kick #2"), "kicked 0.0.0.0/0");
    EXPECT_EQ(fate(ada), "in");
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
    EXPECT_EQ(rig.match.rules().setup.mode, sim::ModeId::deathmatch);
}

TEST_F(Admins, AVotedRoundComesBeforeTheOneThatAnAdminQueuedAndDoesNotReplaceIt) {
    RigPlayer& player = arrive("Pilot");
    const std::string arena = content.arenas.back().name;
    run("arena " + arena + " next");
    chat(player, "/vote mode teams");
    EXPECT_EQ(rig.match.rules().setup.mode, sim::ModeId::teams);
    run("mode capture");
    EXPECT_EQ(run("next"), "now: deathmatch in " + arena);
    EXPECT_EQ(rig.match.upcoming_round(), match::RotationEntry{});
}

TEST_F(Admins, AreToldOnceOfABanThatCouldNotBeSaved) {
    RigPlayer& root = arrive("Root");
    RigPlayer& guest = arrive("Guest");
    const auto ban = [&](const std::string& address) {
        run("ban " + address);
        while (disk.unfinished() > 0) std::this_thread::yield();
        rig.run(1500ms);
        return admin.take_warning();
    };
    EXPECT_EQ(ban("11.0.0.1"), "");
    folder.write("bans.toml", "[[ban");
    EXPECT_THAT(ban("11.0.0.2"), testing::AllOf(HasSubstr("not saved"), HasSubstr("bans.toml:1")));
    EXPECT_EQ(admin.take_warning(), "");
    const auto warning = testing::Field(&sight::ChatLine::text, HasSubstr("not saved"));
    EXPECT_THAT(root.chat, Contains(warning).Times(1));
    EXPECT_THAT(guest.chat, Not(Contains(warning)));
}

TEST_F(Admins, MistakesGetTheCure) {
    EXPECT_EQ(run("kik x"), "error: there is no \"kik\" (did you mean \"kick\"?)");
    EXPECT_EQ(run("kick"), "error: usage: kick PLAYER [REASON]");
    EXPECT_EQ(run("restart now"), "error: usage: restart");
    EXPECT_THAT(run("ban 10.0.0.1 10"), HasSubstr("is not a duration"));
    EXPECT_EQ(run("yes"), "error: yes is for players");
    EXPECT_EQ(run("set port 1"), "error: port needs a restart");
    EXPECT_EQ(run("set password_file /etc/hostname"), "error: password_file needs a reload");
    EXPECT_THAT(run("set max-players 0"), HasSubstr("from 1 to"));
    EXPECT_THAT(run("set arena nowhere"), HasSubstr("there is no \"nowhere\""));
    EXPECT_EQ(run("set arena"), "arena is not set");
}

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
    for (int i = 0; i < 1002; ++i) run("ban 11.0." + std::to_string(i / 256) + "." + std::to_string(i % 256));
    const std::string list = run("bans");
    EXPECT_THAT(list, testing::StartsWith("2 older bans are listed only in bans.toml\n- 11.0.0.2"));
    EXPECT_EQ(std::ranges::count(list, '\n'), 1000);
}

TEST_F(Admins, TheAllowListAndKeptSlotsLetAdminsIn) {
    run("set max_players 2");
    run("set reserved_slots 1");
    run("set allow " + to_string(key_of("A").public_key) + "," + to_string(key_of("B").public_key));
    EXPECT_THAT(fate(arrive("Stranger")), HasSubstr("only listed players"));
    EXPECT_EQ(fate(arrive("A")), "in");
    EXPECT_THAT(fate(arrive("B")), HasSubstr("full"));
    EXPECT_EQ(fate(arrive("Root")), "in");

    run("set allow " + to_string(key_of("B").public_key));
    admin.enforce_access_rules();
    EXPECT_THAT(rig.match.people(), testing::ElementsAre(testing::Field(&match::ClientInfo::name, "Root")));
}

TEST_F(Admins, ChatCommandsAreForListedKeysAndAreLoggedWithoutSecrets) {
    RigPlayer& root = arrive("Root");
    RigPlayer& guest = arrive("Guest");
    EXPECT_THAT(chat(guest, "/kick Root"), HasSubstr("kick is for admins"));
    EXPECT_THAT(chat(guest, "/help"), HasSubstr("/vote /yes /no /help\n"));
    guest.chat.clear();
    EXPECT_THAT(chat(root, "/set password hunter2"), HasSubstr("********"));
    for (const char* typo : {"/set pasword hunter2", "/set password=hunter2", "/sat password hunter2"})
        chat(root, typo);
    for (const char* line : {"rcon_password hunter2", "set rcon-passwd hunter2", "\"set\" password hunter2"}) run(line);
    EXPECT_EQ(rig.match.settings().password, "hunter2");
    EXPECT_TRUE(guest.chat.empty());
    EXPECT_THAT(logged, Contains(HasSubstr("Root\" line=\"set password ********\"")));
    EXPECT_THAT(logged, Not(Contains(HasSubstr("hunter2"))));
    chat(root, "/kick Root");
    EXPECT_EQ(fate(root), "kicked by an admin");
}

TEST_F(Admins, AMuteOutlastsRejoiningButNotItsTime) {
    arrive("Loud");
    run("mute loud 10s");
    run("kick loud");
    RigPlayer& loud = arrive("Loud");
    EXPECT_THAT(chat(loud, "spam"), testing::AllOf(HasSubstr("You are muted."), Not(HasSubstr("spam"))));
    rig.run(10s);
    EXPECT_THAT(chat(loud, "sorry"), HasSubstr("sorry"));
}

TEST_F(Admins, IdlersAreWarnedThenKicked) {
    run("set idle_limit 15s");
    RigPlayer& idle = arrive("Idle");
    RigPlayer& busy = arrive("Busy");
    busy.fly_with_ai(pilot::Skill::veteran, 1);
    RigPlayer& root = arrive("Root");
    rig.run(17s);
    EXPECT_THAT(idle.chat, Contains(testing::Field(&sight::ChatLine::text, HasSubstr("Move soon"))).Times(1));
    EXPECT_EQ(fate(idle), "idle for 15s");
    EXPECT_EQ(fate(busy), "in");
    EXPECT_EQ(fate(root), "in");
}

TEST_F(Admins, RunAMatchFromWarmUpToTeams) {
    RigPlayer& player = arrive("Pilot");
    run("set warm_up 5s");
    run("hold");
    EXPECT_EQ(run("move pilot red"), "error: this mode has no teams");
    run("mode teams");
    rig.run(8s);
    EXPECT_EQ(rig.match.rules().setup.mode, sim::ModeId::teams);
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::warm_up);
    run("move pilot blue");
    EXPECT_EQ(rig.match.roster()[index_of(player.ship())].team, Team::blue);
    run("start");
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::playing);

    const std::string arena = content.arenas.back().name;
    EXPECT_EQ(run("arena " + arena + " next"), "next: teams in " + arena);
    EXPECT_EQ(rig.match.rules().setup.arena, ArenaId{});
    run("next");
    EXPECT_EQ(rig.match.rules().arena().name, arena);
    const std::uint64_t rounds = rig.match.counters().rounds;
    run("restart");
    EXPECT_EQ(rig.match.counters().rounds, rounds + 1);
}

TEST_F(Admins, HoldRestartAndStartArrangeAMatchWithoutAWarmUpSetting) {
    arrive("Pilot");
    rig.run(1s);
    EXPECT_EQ(run("hold"), "the next warm-up lasts until `start`");
    EXPECT_THAT(run("start"), HasSubstr("the next one is held"));
    EXPECT_EQ(run("restart"), "the round begins again, with a warm-up until `start`");
    EXPECT_EQ(run("start"), "the round starts");
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::playing);
    EXPECT_EQ(run("restart"), "the round begins again");
}

TEST_F(Admins, AVoteNeedsMoreThanHalfOfThoseWhoWereThere) {
    RigPlayer& a = arrive("A");
    RigPlayer& b = arrive("B");
    EXPECT_THAT(chat(a, "/vote kick B"), HasSubstr("needs 3 players"));
    RigPlayer& c = arrive("C");
    EXPECT_THAT(chat(a, "/vote mode capture"), HasSubstr("2 needed"));
    EXPECT_THAT(chat(a, "/yes"), HasSubstr("you have voted"));
    EXPECT_THAT(chat(arrive("Late"), "/yes"), HasSubstr("were not playing"));
    rig.run(Votes::length);
    EXPECT_EQ(rig.match.rules().setup.mode, sim::ModeId::deathmatch);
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

TEST_F(Admins, ADrainAdmitsOnlyThoseComingBackAndEndsAfterTheResults) {
    run("set time_limit 20s");
    run("set results_time 3s");
    run("restart");
    RigPlayer& player = arrive("Pilot");
    arrive("Other");
    run("drain");
    EXPECT_EQ(fate(arrive("Late")), "the server is about to stop");
    player.session->reconnect();
    rig.run(5s);
    EXPECT_TRUE(player.playing());

    const Time before = rig.now;
    EXPECT_TRUE(rig.run_until([&] { return admin.drained(); }, 30s));
    EXPECT_GT(rig.now - before, 16s);
    EXPECT_EQ(rig.match.round_status().phase, sim::Phase::results);
}

TEST_F(Admins, ADrainWaitsForAKeptSeatAndLetsItsPlayerBack) {
    RigPlayer& crashed = arrive("Pilot");
    run("drain");
    crashed.session.reset();
    ASSERT_TRUE(rig.run_until([&] { return rig.match.people().empty(); }, 1min));
    EXPECT_FALSE(admin.drained());

    RigPlayer& back = arrive("Pilot");
    ASSERT_EQ(fate(back), "in");
    back.session.reset();
    EXPECT_TRUE(rig.run_until([&] { return admin.drained(); }, 5min));
    EXPECT_THAT(rig.match.roster(), Not(Contains(testing::Field(&sight::RosterEntry::seat, sight::SeatState::away))));
}

TEST_F(Admins, ADrainPromisesNoOtherRound) {
    arrive("Pilot");
    run("drain");
    for (const char* line : {"next", "restart", "mode teams", "mode teams next"}) {
        EXPECT_EQ(run(line), "error: the server stops after this round: `drain off` first");
    }
    EXPECT_FALSE(admin.drained());
}

TEST_F(Admins, WhatCouldMeanTwoThingsIsRefused) {
    RigPlayer& bob = arrive("Bob");
    EXPECT_EQ(run("ban 203.0.113.7/2"),
              "error: \"203.0.113.7/2\" is ambiguous: write 203.0.113.7 for the one address, or 192.0.0.0/2 for the "
              "whole range");
    for (const char* line : {"unban 203.0.113.7/2", "set trusted 10.1.2.3/8"}) {
        EXPECT_THAT(run(line), HasSubstr("is ambiguous")) << line;
    }
    for (const char* line : {"ban Bob spam 1h", "ban Bob for 2 days", "ban Bob 1h 30m", "ban Bob spam (1w)",
                             "ban Bob -1h", "ban Bob one week", "ban Bob \"spam\" 1h"}) {
        EXPECT_THAT(run(line), HasSubstr("looks like a time")) << line;
    }
    EXPECT_THAT(run("kick Bob 10m"), HasSubstr("a kick has no length"));
    EXPECT_EQ(run("kick \"Bob spam"), "error: a quote is not closed");
    EXPECT_EQ(run("unmute Bob"), "error: Bob is not muted");
    EXPECT_EQ(run("say " + std::string(241, 'x')), "error: the text may have 240 bytes, not 241");
    EXPECT_EQ(run("set motd " + std::string(5000, 'x')), "error: a command may have 4096 bytes");
    EXPECT_THAT(run("set password two  spaces"), HasSubstr("use password_file"));
    EXPECT_EQ(run("page 1 kick Bob"), "error: usage: page N status|bans|set");
    EXPECT_EQ(run("bans"), "there are no bans");
    EXPECT_EQ(fate(bob), "in");

    EXPECT_THAT(run("ban Bob \"spam for 1h\""), StartsWith("Bob is banned: spam for 1h (for ever;"));
    EXPECT_THAT(run("ban 11.0.0.1 1h 3rd time in 2 days"), StartsWith("11.0.0.1 is banned for 1h: 3rd time"));
}

TEST_F(Admins, RepliesSayWhatWasReallyDone) {
    arrive("Bob", net::IpAddress::ipv4(0x0B000001));
    EXPECT_EQ(run("mute Bob 90s"), "muted Bob for 1m30s");
    EXPECT_EQ(run("set time_limit 5m"), "time_limit = \"5m\"  # from the next round");
    EXPECT_EQ(run("reset fill"), "error: `set` has not changed fill");
    run("set fill 2");
    EXPECT_EQ(run("reset fill"), "fill = 0");

    run("ban Bob");
    run("ban 11.0.0.0/24");
    EXPECT_THAT(run("ban 11.0.0.2 1h"), testing::EndsWith(", but 11.0.0.0/24 stays banned"));
    EXPECT_EQ(run("unban 11.0.0.2"), "lifted the ban on 11.0.0.2, but 11.0.0.0/24 stays banned");

    RigPlayer& namesake = rig.join("Bob");
    run("ban Bob");
    EXPECT_EQ(fate(namesake), "banned");
    EXPECT_THAT(run("unban Bob"), StartsWith("error: 2 people are banned as \"Bob\""));
}

TEST_F(Admins, ACommandForSomeoneWhoHasLeftHitsNobodyElse) {
    RigPlayer& ann = arrive("Ann");
    RigPlayer& bobby = arrive("Bobby");
    arrive("Ann Lee");
    arrive("Bob");
    run("kick \"Ann Lee\"");
    run("kick Bob");
    EXPECT_EQ(run("ban Bob"), "error: Bob has left (their key is " + to_string(key_of("Bob").public_key) + ")");
    EXPECT_THAT(run("ban Ann Lee"), StartsWith("error: Ann Lee has left"));
    EXPECT_EQ(fate(ann), "in");
    EXPECT_EQ(fate(bobby), "in");
    EXPECT_EQ(run("kick Ann rude"), "kicked Ann");
}

TEST_F(Admins, ALookAlikeIsNumberedAndCanBeNamedAsItLooks) {
    const std::string cyrillic = "M\u0430r\u0430";
    RigPlayer& mara = arrive("Mara");
    arrive(cyrillic);
    EXPECT_THAT(run("kick Mara (2)"), StartsWith("error: that fits 2 people"));
    EXPECT_EQ(run("kick \"mara (2)\""), "kicked " + cyrillic + " (2)");
    EXPECT_EQ(fate(mara), "in");

    run("kick MARA");
    arrive(cyrillic);
    EXPECT_THAT(rig.match.people(), testing::ElementsAre(testing::Field(&match::ClientInfo::name, cyrillic)));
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

TEST_F(Admins, AClockThatJumpsAheadDeletesNoBan) {
    rig.run(1s);
    run("ban 11.0.0.1 1h");
    admin.step(rig.now, log::WallTime(24h * 365));
    (void)admin.run({"console", "host"}, "ban 11.0.0.2");
    while (disk.unfinished() > 0) std::this_thread::yield();
    admin.reload_bans();
    EXPECT_THAT(fate(arrive("Cheat", net::IpAddress::ipv4(0x0B000001))), StartsWith("banned for"));
}

TEST_F(Admins, TheStatusOfFortyEightPlayersFitsOneRconPacket) {
    run("set max_players 48");
    for (std::uint32_t i = 0; i < 48; ++i) {
        rig.connect({.name = "Long name " + std::to_string(i)}, {}, net::IpAddress::ipv4(0xCB007164 + i)).frame = 50ms;
    }
    ASSERT_TRUE(rig.run_until([&] { return rig.match.people().size() == 48; }));
    EXPECT_LT(run("status").size(), 4086U);

    const std::string last_key = to_string(rig.match.people().back()->key);
    EXPECT_THAT(run("status keys"), HasSubstr(last_key));
    EXPECT_THAT(run("page 1 status keys"), testing::EndsWith("(page 1 of 2: `page 2 status keys` gives the next)"));
    EXPECT_THAT(run("page 2 status keys"), HasSubstr(last_key));
    EXPECT_EQ(run("page 3 status keys"), "error: the last page is 2");
}

TEST(BanList, KeepsWhatOthersWroteAndRefusesADamagedFile) {
    const ScratchFolder folder;
    const auto file = folder.path() / "bans.toml";
    const log::WallTime now(24h);
    const log::Log log;
    const net::PublicKey key = key_of("x").public_key;
    {
        Worker disk;
        BanList bans(file, disk, log);
        folder.write("bans.toml", "\xEF\xBB\xBF[[ban]]\r\naddress = '9.0.0.0/8'\r\n");
        bans.add({.key = key, .name = "\"Q\\\"", .reason = "[[ban]]", .until = now + 1h});
    }
    Worker disk;
    BanList bans(file, disk, log);
    ASSERT_EQ(bans.all().size(), 2U);
    EXPECT_TRUE(bans.find({}, net::IpAddress::ipv4(0x09010203), now));
    EXPECT_EQ(bans.find(key, {}, now)->name, "\"Q\\\"");
    EXPECT_FALSE(bans.find(key, {}, now + 1h));

    folder.write("bans.toml", "[[ban]]\naddress = 'nine'");
    EXPECT_THAT(error_text([&] { bans.reload(); }), HasSubstr("bans.toml:2: \"address\" is wrong"));
    EXPECT_EQ(bans.all().size(), 2U);

    // A ban that could not be saved outlasts a reload.
    bans.add({.addresses = net::Cidr{net::loopback_host}});
    while (disk.unfinished() > 0) std::this_thread::yield();
    folder.write("bans.toml", "");
    bans.reload();
    EXPECT_TRUE(bans.find({}, net::loopback_host, now));
}

TEST(BanList, OnlyPruningDeletesBansThatHaveEnded) {
    const ScratchFolder folder;
    std::string full;
    for (int i = 0; i < 20'000; ++i) full += "[[ban]]\naddress = '9.0.0.0'\nuntil = 100\n";
    const log::Log log;
    Worker disk;
    BanList bans(folder.write("bans.toml", full), disk, log);
    const Ban ban{.addresses = net::Cidr{net::loopback_host}};
    EXPECT_THAT(error_text([&] { bans.add(ban); }), HasSubstr("20000 bans already: `prune`"));
    EXPECT_EQ(bans.remove_ended(log::WallTime(100s)), 20'000U);
    bans.add(ban);
    EXPECT_EQ(bans.all().size(), 1U);
}

TEST(BanList, AStoredRangeMayHaveBitsBeyondItsPrefix) {
    const ScratchFolder folder;
    const log::Log log;
    Worker disk;
    const BanList bans(folder.write("bans.toml", "version = 1\n[[ban]]\naddress = '9.1.2.3/24'"), disk, log);
    EXPECT_TRUE(bans.find({}, net::IpAddress::ipv4(0x090102FF), {}));
}

TEST(BanList, TwoServersKeepEachOthersBans) {
    const ScratchFolder folder;
    const auto file = folder.path() / "bans.toml";
    const log::Log log;
    {
        std::array<Worker, 2> disks;
        BanList first(file, disks[0], log);
        BanList second(file, disks[1], log);
        for (std::uint32_t i = 0; i < 20; ++i) {
            first.add({.addresses = net::Cidr{net::IpAddress::ipv4(0x0B000000 + i)}});
            second.add({.addresses = net::Cidr{net::IpAddress::ipv4(0x0C000000 + i)}});
        }
    }
    Worker disk;
    EXPECT_EQ(BanList(file, disk, log).all().size(), 40U);
}

TEST(Log, NoticesAreErrorsInPlainWords) {
    std::vector<std::string> lines;
    const log::Log log = log::Log::notices([&](std::string line) { lines.push_back(std::move(line)); });
    log.warning("overloaded");
    log.error("bans_not_saved", {{"why", "the disk is full"}, {"result", "they last until the end"}});
    EXPECT_THAT(lines, testing::ElementsAre("bans not saved: the disk is full; they last until the end"));
}

TEST(Log, KeepsAnyTextWithinItsField) {
    std::string line;
    const auto write = [&](log::LogFormat format) {
        log::Log(format, [&](std::string text) {
            line = std::move(text);
        }).info("chat", {{"text", "a\" b=\\\n\x1B\xFF"}, {"id", 3}, {"as", "x"}});
        return line.substr(line.find("info"));
    };
    EXPECT_EQ(write(log::LogFormat::text), R"(info chat text="a\" b=\\ �" id=3 as=x)");
    EXPECT_EQ(write(log::LogFormat::json), R"(info","event":"chat","text":"a\" b=\\ �","id":3,"as":"x"})");
    EXPECT_EQ(log::utc_text(log::WallTime(1'709'251'199s)), "2024-02-29T23:59:59Z");
}

}  // namespace
}  // namespace farplane::admin
