#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <optional>
#include <thread>

#include "client/app/game.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::app {

using namespace std::chrono_literals;

class TheGame : public testing::Test {
protected:
    void start(const GameOptions& options = {}) {
        game.emplace(options, files);
        game->update(0s);
    }

    void press(std::initializer_list<input::Key> keys) {
        for (const input::Key key : keys) {
            game->handle(input::KeyEvent{key, true});
            game->handle(input::KeyEvent{key, false});
            game->update(0s);
        }
    }

    // A server runs on a thread and on the real clock, so this waits for the outcome and does not time it.
    [[nodiscard]] bool play_until(const std::function<bool()>& done) {
        constexpr Duration frame = 5ms;
        for (const Time end = Clock::now() + 60s; !done(); std::this_thread::sleep_for(frame)) {
            if (Clock::now() > end) return false;
            game->update(frame);
        }
        return true;
    }

    [[nodiscard]] bool enter(const ui::Request& request) {
        game->ui().requests.push_back(request);
        return play_until([this] { return game->match_source() != nullptr; });
    }

    [[nodiscard]] std::vector<std::string> warnings() { return game->ui().notices.take_new_warnings(); }

    [[nodiscard]] std::string title() { return game->ui().menu.is_open() ? game->ui().menu.page().title : ""; }

    [[nodiscard]] Duration position() const {
        RunReport report;
        game->match_source()->add_to(report);
        return report.recorded->position;
    }

    ScratchFolder home;
    UserFiles files{home.path(), home.path() / "data", home.path() / "cache"};
    ui::Notices notices;
    std::optional<Game> game;
};

}  // namespace farplane::app
