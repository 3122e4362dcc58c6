#include "shared/system/error.hpp"
#include "tests/server/admin/admin_rig.hpp"

namespace farplane::admin {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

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

TEST_F(Admins, ChatCommandsAreForListedKeysAndAreLoggedWithoutSecrets) {
    RigPlayer& root = arrive("Root");
    RigPlayer& guest = arrive("Guest");
    EXPECT_THAT(chat(guest, "/kick Root"), HasSubstr("kick is for admins"));
    EXPECT_THAT(chat(guest, "/help"), HasSubstr("/vote /yes /no"));
    guest.chat.clear();
    EXPECT_THAT(chat(root, "/set password hunter2"), HasSubstr("********"));
    for (const char* typo : {"/set pasword hunter2", "/set password=hunter2", "/sat password hunter2"})
        chat(root, typo);
    for (const char* line : {"rcon_password hunter2", "set rcon-passwd hunter2", "\"set\" password hunter2"}) run(line);
    EXPECT_EQ(rig.match.settings().password, "hunter2");
    EXPECT_TRUE(guest.chat.empty());
    EXPECT_THAT(logged(), Contains(HasSubstr("Root\" line=\"set password ********\"")));
    EXPECT_THAT(logged(), Not(Contains(HasSubstr("hunter2"))));
    chat(root, "/kick Root");
    EXPECT_EQ(fate(root), "kicked by an admin");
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
    EXPECT_EQ(run("page 1 kick Bob"), "error: usage: page N LIST");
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

TEST_F(Admins, AReloadThatFailsSaysWhy) {
    admin.on_reload([] { throw BadInput("server.toml:3: wrong"); });
    EXPECT_EQ(run("reload"), "error: server.toml:3: wrong");
    admin.on_reload([this] { settings.votes = false; });
    EXPECT_EQ(run("reload"), "");
    admin.finish_reload("reloaded");
    EXPECT_EQ(admin.take_warning(), "reloaded");
    EXPECT_FALSE(settings.votes);
}

}  // namespace
}  // namespace farplane::admin
