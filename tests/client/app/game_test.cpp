#include "client/app/game.hpp"

#include <gtest/gtest.h>

#include "client/app/identity.hpp"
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

    [[nodiscard]] std::string title() { return game->ui().menu.is_open() ? game->ui().menu.page().title : ""; }

    [[nodiscard]] Duration position() const {
        RunReport report;
        game->match_source()->add_to(report);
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
    EXPECT_NE(game->ui().menu.page().text.find("settings.toml:1"), std::string::npos);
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
    EXPECT_EQ(game->match_source(), nullptr);
}

TEST_F(TheGame, EachScreenshotGetsAFileOfItsOwn) {
    start({.start = GameOptions::Start::replay, .replay = SAMPLE_REPLAY});
    game->draw({400, 300});
    press({Key::f12, Key::f12, Key::f12});
    EXPECT_EQ(std::distance(fs::directory_iterator(files.screenshots()), {}), 3);
}

TEST_F(TheGame, TroubleFromAMenuIsAMessageAndFromTheCommandLineAnError) {
    start();
    game->ui().requests.emplace_back(WatchReplay{"absent.fpr"});
    game->update(0s);
    EXPECT_TRUE(game->ui().menu.page().text.starts_with("absent.fpr"));
    const GameOptions late{.start = GameOptions::Start::replay, .replay = SAMPLE_REPLAY, .at = 1h};
    EXPECT_TRUE(error_text([&] { start(late); }).starts_with("--at"));
}

TEST_F(TheGame, HostingOnAPortInUseSaysSoAndGoesBackToThePage) {
    const UdpSocket squatter(Address{loopback_host, 0});
    start();
    open_hosting(game->ui());
    game->ui().requests.emplace_back(HostGame{.port = squatter.address().port});
    game->update(0s);
    const std::string text = game->ui().menu.page().text;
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

}  // namespace
}  // namespace farplane
