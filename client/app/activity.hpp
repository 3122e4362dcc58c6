#pragma once

#include <span>

#include "client/app/game_options.hpp"
#include "client/app/report.hpp"
#include "client/app/user_files.hpp"
#include "client/ui/cockpit/helm.hpp"
#include "client/ui/pages/lobby.hpp"

namespace farplane {

// What an activity borrows from the game.
struct Surroundings {
    const GameOptions& options;
    const UserFiles& files;
    const Font& font;
    Lobby& lobby;
    Mixer& mixer;
};

// What the cockpit looks out on: a live match, or a replay.
class Activity {
public:
    struct Progress {
        Duration played{};
        std::span<const ChatLine> chat;
    };

    Activity(const Surroundings& around, bool is_replay)
        : match{.is_replay = is_replay,
                .unattended = around.options.headless || (around.options.autopilot && !is_replay)},
          helm(match, around.lobby.settings, around.lobby.joysticks, around.font, around.mixer) {}
    Activity(const Activity&) = delete;
    Activity& operator=(const Activity&) = delete;
    virtual ~Activity() = default;

    // After the helm, which found these actions in the event.
    virtual void handle(const InputEvent& /*event*/, std::span<const Action> /*pressed*/) {}

    // Puts the newest Sight, if there is one, in the match. Throws Failure or BadInput when it cannot go on.
    virtual Progress update(Duration elapsed, bool in_menu) = 0;

    // The pen draws on the frame, which has `samples` as in FrameLayout.
    virtual void draw(const MenuPen& pen, int samples, Framebuffer& frame) = 0;

    virtual void add_to(Report& report) const = 0;

    MatchInView match;
    Helm helm;
};

}  // namespace farplane
