#include "client/app/game.hpp"

#include <gmock/gmock.h>

#include "client/app/identity.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/settings_file.hpp"
#include "shared/net/sockets/udp_socket.hpp"
#include "shared/system/files.hpp"
#include "tests/client/app/game_fixture.hpp"
#include "tests/client/input/devices.hpp"
#include "tests/support/error_text.hpp"

namespace farplane::app {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
namespace fs = std::filesystem;

TEST_F(TheGame, SavesWhatThePlayerChangesAndNotWhatAFlagDid) {
    home.write("settings.toml", "name = \"Ada\"");
    start({.classic = true, .name = "Guest"});
    EXPECT_EQ(game->draw({640, 480}).picture().size, (render::Size{320, 200}));
    press({input::Key::f11});
    game->update(1s);
    const ui::Settings saved = ui::load_settings(files.settings());
    EXPECT_TRUE(saved.full_screen);
    EXPECT_EQ(saved.look, ui::Look::standard);
    EXPECT_EQ(saved.name, "Ada");
}

TEST_F(TheGame, TwoCopiesKeepEachOthersChangesAndAFailedSaveIsTriedAgain) {
    SavedSettings first(files.settings(), {});
    SavedSettings second(files.settings(), {});
    ui::Settings rebound{.name = "Ada", .volume = 5};
    rebound.bindings.clear(input::Action::flare);
    fs::create_directory(files.settings());
    EXPECT_THROW(first.save(rebound), std::runtime_error);
    fs::remove(files.settings());
    first.save(rebound);
    rebound.recent = {"example.org:1"};
    second.save({.recent = rebound.recent});
    EXPECT_TRUE(ui::load_settings(files.settings()) == rebound);
}

TEST_F(TheGame, ReportsABrokenSettingsFileAndKeepsIt) {
    home.write("settings.toml", "nme = \"Ada\"");
    start();
    EXPECT_NE(game->ui().menu.page().text.find("settings.toml:1"), std::string::npos);
    press({input::Key::enter, input::Key::enter, input::Key::escape, input::Key::f11});
    game->update(2s);
    game->save_settings();
    EXPECT_EQ(read_file(files.settings(), 100), "nme = \"Ada\"");
}

TEST_F(TheGame, ListsAReplayPlaysItPausesItInAMenuAndLeavesIt) {
    home.write("settings.toml", "name = \"Ada\"");
    home.write("data/replays/match.fpr", read_file(SAMPLE_REPLAY, 1 << 20));
    start();
    EXPECT_EQ(title(), "New to flying?");
    press({input::Key::escape});
    press({input::Key::up, input::Key::up, input::Key::up, input::Key::enter});
    EXPECT_EQ(title(), "Replays");
    press({input::Key::enter, input::Key::down});
    game->update(1s);
    EXPECT_EQ(position(), 500ms);
    press({input::Key::escape});
    game->update(1s);
    EXPECT_EQ(position(), 500ms);
    press({input::Key::up, input::Key::up, input::Key::enter});
    EXPECT_EQ(title(), "Farplane");
    EXPECT_EQ(game->match_source(), nullptr);
}

// The wingmen are there first, and face the freighters that they escort.
TEST_F(TheGame, AMissionBeginsWithThePilotFacingItsFirstGoal) {
    start();
    ASSERT_TRUE(enter(ui::PlaySolo{.game = {.mode = "convoy"}}));
    game->match_source()->match.ready = true;
    const sight::Sight& sight = game->match_source()->match.sight;
    ASSERT_TRUE(play_until([&] { return sight.own && sight.own->status.alive; }));
    const Vec3 first_lamp{700_fx, 900_fx, -2600_fx};
    const Pose& pose = sight.own->flight.pose;
    EXPECT_GT(dot(unit(first_lamp - pose.position), forward_of(pose.orientation)), 0.99_fx);
}

TEST_F(TheGame, APadAloneChoosesAMissionReadsItsBriefingLaunchesAndLeaves) {
    const auto push = [this](int axis, double position, double rest) {
        for (const double to : {position, rest}) game->handle(input::JoystickAxisEvent{0, axis, to});
    };
    const auto tap = [this](input::pad::Button button) {
        for (const bool down : {true, false}) game->handle(input::JoystickButtonEvent{0, button, down});
        game->update(0s);
    };
    const auto choose = [&](std::string_view label) {
        const ui::Menu& menu = game->ui().menu;
        const auto is_there = [&] {
            return menu.page().rows.at(static_cast<std::size_t>(menu.cursor())).label == label;
        };
        for (int tries = 0; tries < 30 && !is_there(); ++tries) push(input::first_hat_axis + 1, 1, 0);
        ASSERT_TRUE(is_there()) << label;
        tap(input::pad::south);
    };
    start();
    game->handle(input::gamepad(0));
    for (const char* label : {"Continue", "Not now", "Missions", "Next mission", "Difficulty", "Fly"}) choose(label);
    ASSERT_TRUE(play_until([this] { return game->match_source() != nullptr; }));
    const sight::Sight& sight = game->match_source()->match.sight;
    EXPECT_EQ(sight.rules->mode().name, "convoy");
    EXPECT_EQ(sight.rules->setup.difficulty, sim::Difficulty::hard);
    ASSERT_TRUE(sight.rules->is_briefing(sight.round));

    game->draw({320, 200});
    ASSERT_TRUE(play_until([&] {
        push(input::pad::right_trigger, 1, -1);
        return game->match_source()->match.ready;
    }));
    ASSERT_TRUE(play_until([&] { return sight.round.phase == sim::Phase::playing; }));
    tap(input::pad::start);
    choose("Leave");
    EXPECT_EQ(title(), "Missions");
}

TEST_F(TheGame, EachScreenshotGetsAFileOfItsOwn) {
    start({.start = GameOptions::Start::replay, .replay = SAMPLE_REPLAY});
    game->draw({400, 300});
    press({input::Key::f12, input::Key::f12, input::Key::f12});
    EXPECT_EQ(std::distance(fs::directory_iterator(files.screenshots()), {}), 3);
}

TEST_F(TheGame, TroubleFromAMenuIsAMessageAndFromTheCommandLineAnError) {
    start();
    game->ui().requests.emplace_back(ui::WatchReplay{"absent.fpr"});
    game->update(0s);
    EXPECT_TRUE(game->ui().menu.page().text.starts_with("absent.fpr"));
    const GameOptions late{.start = GameOptions::Start::replay, .replay = SAMPLE_REPLAY, .at = 1h};
    EXPECT_TRUE(error_text([&] { start(late); }).starts_with("--at"));
}

TEST_F(TheGame, HostingOnAPortInUseSaysSoAndGoesBackToThePage) {
    const net::UdpSocket squatter(net::Address{net::loopback_host, 0});
    start();
    ui::open_hosting(game->ui());
    game->ui().requests.emplace_back(ui::HostGame{.port = squatter.address().port});
    game->update(0s);
    const std::string text = game->ui().menu.page().text;
    EXPECT_NE(text.find(std::to_string(squatter.address().port) + ": the port is already in use"), std::string::npos)
        << text;
    press({input::Key::enter});
    EXPECT_EQ(title(), "Host a game");
}

TEST_F(TheGame, ClosingTheWindowAsksAHostOnceAndNobodyElse) {
    start();
    ASSERT_TRUE(enter(ui::HostGame{.game = {.ships = 1}, .port = 0}));
    game->handle(input::CloseEvent{});
    game->handle(input::CloseEvent{});
    press({input::Key::enter});
    EXPECT_FALSE(game->has_quit());
    EXPECT_EQ(title(), "");
    game->handle(input::CloseEvent{});
    press({input::Key::down, input::Key::enter});
    EXPECT_TRUE(game->has_quit());

    start();
    ASSERT_TRUE(enter(ui::PlaySolo{{.ships = 1}}));
    game->handle(input::CloseEvent{});
    game->update(0s);
    EXPECT_TRUE(game->has_quit());
}

TEST_F(TheGame, SettingsThatCannotBeSavedAreOneWarningAndAreSavedLater) {
    start();
    fs::create_directory(files.settings());
    press({input::Key::f11});
    game->update(1s);
    game->update(1min);
    game->save_settings();
    EXPECT_THAT(warnings(), ElementsAre(HasSubstr("The settings are not saved")));
    fs::remove(files.settings());
    game->update(1s);
    EXPECT_TRUE(ui::load_settings(files.settings()).full_screen);
}

TEST_F(TheGame, HostsAndWarnsWhenNothingCanBeWritten) {
    home.write("data", "a file where the folder should be");
    home.write("cache", "likewise");
    start();
    game->ui().settings.record = true;
    ASSERT_TRUE(enter(ui::HostGame{.game = {.ships = 1}, .port = 0}));
    game->draw({320, 200});
    press({input::Key::f12});
    const std::vector<std::string> given = warnings();
    EXPECT_THAT(given, Contains(HasSubstr("temporary identity")));
    EXPECT_THAT(given, Contains(HasSubstr("temporary key")));
    EXPECT_THAT(given, Contains(HasSubstr("cannot record")));
    EXPECT_THAT(given, Contains(HasSubstr("downloaded again")));
    EXPECT_THAT(given, Contains(HasSubstr("The screenshot is not saved")));
    EXPECT_NE(game->match_source(), nullptr);
}

TEST_F(TheGame, ADamagedKeyIsKeptAndATemporaryOneStandsIn) {
    home.write("data/player.key", "junk");
    home.write("data/hosting/server.key", "junk");
    const net::PublicKey players_key = claim_identity(files, notices).keys.public_key;
    EXPECT_NE(players_key, load_hosting_key(files, notices).public_key);
    EXPECT_THAT(notices.showing(), ElementsAre(HasSubstr("player.key: "), HasSubstr("server.key: ")));
    EXPECT_EQ(read_file(files.key(), 100), "junk");
}

TEST_F(TheGame, AKeyThatCannotBeLockedIsStillThePlayers) {
    const net::PublicKey own = net::load_or_create_key_pair(files.key()).public_key;
    fs::create_directory(files.data / "player.lock");
    EXPECT_EQ(claim_identity(files, notices).keys.public_key, own);
}

TEST_F(TheGame, TwoCopiesHaveTwoKeysAndTheFirstIsThePlayersOwn) {
    std::optional<ClaimedIdentity> first = claim_identity(files, notices);
    const net::PublicKey own = net::load_or_create_key_pair(files.key()).public_key;
    const ClaimedIdentity second = claim_identity(files, notices);
    EXPECT_EQ(first->keys.public_key, own);
    EXPECT_NE(second.keys.public_key, own);
    first.reset();
    EXPECT_EQ(claim_identity(files, notices).keys.public_key, own);
}

}  // namespace
}  // namespace farplane::app
