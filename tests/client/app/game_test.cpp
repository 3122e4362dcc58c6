#include "client/app/game.hpp"

#include <gtest/gtest.h>

#include "client/app/identity.hpp"
#include "client/app/parse_size.hpp"
#include "client/ui/pages/pages.hpp"
#include "client/ui/settings_file.hpp"
#include "shared/net/udp_socket.hpp"
#include "shared/system/files.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

class TheGame : public testing::Test {
protected:
    void start(const GameOptions& options = {}) {
        game.emplace(options, files);
        game->update(0s);
    }

    void press(std::initializer_list<Key> keys) {
        for (const Key key : keys) {
            game->handle(KeyEvent{key, true});
            game->handle(KeyEvent{key, false});
            game->update(0s);
        }
    }

    [[nodiscard]] std::string title() { return game->lobby().menu.is_open() ? game->lobby().menu.page().title : ""; }

    [[nodiscard]] Duration position() const {
        Report report;
        game->activity()->add_to(report);
        return report.recorded->position;
    }

    ScratchFolder home;
    UserFiles files{home.path(), home.path() / "data", home.path() / "cache"};
    std::optional<Game> game;
};

TEST_F(TheGame, SavesWhatThePlayerChangesAndNotWhatAFlagDid) {
    home.write("settings.toml", "name = \"Ada\"");
    start({.classic = true, .name = "Guest"});
    EXPECT_EQ(game->draw({640, 480}).picture().size, (Size{320, 200}));
    press({Key::f11});
    game->update(1s);
    const Settings saved = load_settings(files.settings());
    EXPECT_TRUE(saved.full_screen);
    EXPECT_EQ(saved.look, Look::standard);
    EXPECT_EQ(saved.name, "Ada");
}

TEST_F(TheGame, TwoCopiesKeepEachOthersChangesAndAFailedSaveIsTriedAgain) {
    SavedSettings first(files.settings(), {});
    SavedSettings second(files.settings(), {});
    Settings rebound{.name = "Ada", .volume = 5};
    rebound.bindings.clear(Action::flare);
    fs::create_directory(files.settings());
    EXPECT_THROW(first.save(rebound), std::runtime_error);
    fs::remove(files.settings());
    first.save(rebound);
    rebound.recent = {"example.org:1"};
    second.save({.recent = rebound.recent});
    EXPECT_TRUE(load_settings(files.settings()) == rebound);
}

TEST_F(TheGame, ReportsABrokenSettingsFileAndKeepsIt) {
    home.write("settings.toml", "nme = \"Ada\"");
    start();
    EXPECT_NE(game->lobby().menu.page().text.find("settings.toml:1"), std::string::npos);
    press({Key::enter, Key::enter, Key::f11});
    game->update(2s);
    game->save_settings();
    EXPECT_EQ(read_file(files.settings(), 100), "nme = \"Ada\"");
}

TEST_F(TheGame, ListsAReplayPlaysItPausesItInAMenuAndLeavesIt) {
    home.write("settings.toml", "name = \"Ada\"");
    home.write("data/replays/match.fpr", read_file(SAMPLE_REPLAY, 1 << 20));
    start();
    press({Key::up, Key::up, Key::up, Key::enter});
    EXPECT_EQ(title(), "Replays");
    press({Key::enter, Key::down});
    game->update(1s);
    EXPECT_EQ(position(), 500ms);
    press({Key::escape});
    game->update(1s);
    EXPECT_EQ(position(), 500ms);
    press({Key::up, Key::up, Key::enter});
    EXPECT_EQ(title(), "Farplane");
    EXPECT_EQ(game->activity(), nullptr);
}

TEST_F(TheGame, EachScreenshotGetsAFileOfItsOwn) {
    start({.start = GameOptions::Start::replay, .replay = SAMPLE_REPLAY});
    game->draw({400, 300});
    press({Key::f12, Key::f12, Key::f12});
    EXPECT_EQ(std::distance(fs::directory_iterator(files.screenshots()), {}), 3);
}

TEST_F(TheGame, TroubleFromAMenuIsAMessageAndFromTheCommandLineAnError) {
    start();
    game->lobby().requests.emplace_back(WatchReplay{"absent.fpr"});
    game->update(0s);
    EXPECT_TRUE(game->lobby().menu.page().text.starts_with("absent.fpr"));
    const GameOptions late{.start = GameOptions::Start::replay, .replay = SAMPLE_REPLAY, .at = 1h};
    EXPECT_TRUE(error_text([&] { start(late); }).starts_with("--at"));
}

TEST_F(TheGame, HostingOnAPortInUseSaysSoAndGoesBackToThePage) {
    const UdpSocket squatter(Address{loopback_host, 0});
    start();
    open_hosting(game->lobby());
    game->lobby().requests.emplace_back(HostGame{.port = squatter.address().port});
    game->update(0s);
    const std::string text = game->lobby().menu.page().text;
    EXPECT_NE(text.find(std::to_string(squatter.address().port) + ": the port is already in use"), std::string::npos)
        << text;
    press({Key::enter});
    EXPECT_EQ(title(), "Host a game");
}

TEST_F(TheGame, TwoCopiesHaveTwoKeysAndTheFirstIsThePlayersOwn) {
    std::optional<ClaimedIdentity> first = claim_identity(files);
    const PublicKey own = load_or_create_key_pair(files.key()).public_key;
    const ClaimedIdentity second = claim_identity(files);
    EXPECT_EQ(first->keys.public_key, own);
    EXPECT_NE(second.keys.public_key, own);
    first.reset();
    EXPECT_EQ(claim_identity(files).keys.public_key, own);
}

TEST(ParseSize, TakesOnlyTwoNumbersInRange) {
    EXPECT_EQ(parse_size("3840X2160"), (Size{3840, 2160}));
    for (const char* text : {"", "1920", "1920x", "319x200", "1920x1080x2", "-640x480", "99999999999x480"}) {
        EXPECT_NE(error_text([&] { std::ignore = parse_size(text); }), "no error") << text;
    }
}

}  // namespace
}  // namespace farplane
