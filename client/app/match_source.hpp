#pragma once

#include <span>

#include "client/app/game_options.hpp"
#include "client/app/run_report.hpp"
#include "client/app/user_files.hpp"
#include "client/ui/match/player_controller.hpp"
#include "client/ui/ui_state.hpp"

namespace farplane::app {

// The parts of Game that a match uses.
struct GameContext {
    const GameOptions& options;
    const UserFiles& files;
    const render::Font& font;
    ui::UiState& ui;
    audio::Mixer& mixer;
};

// Where the match on screen comes from: a server (LiveMatch) or a file (ReplayPlayback).
class MatchSource {
public:
    // What one update brought.
    struct Progress {
        Duration played{};
        std::span<const sight::ChatLine> chat;
        bool awaits_restart = false;  // the server has stopped after a drain
        std::span<const sight::Debrief> debriefs;
    };

    MatchSource(const GameContext& context, bool is_replay)
        : match{.is_replay = is_replay,
                .unattended = context.options.headless || (context.options.autopilot && !is_replay)},
          controller(match, context.ui.settings, context.ui.devices, context.font, context.mixer) {}
    MatchSource(const MatchSource&) = delete;
    MatchSource& operator=(const MatchSource&) = delete;
    virtual ~MatchSource() = default;

    // Called after the controller, with the actions that it found in the event.
    virtual void handle(const input::InputEvent& /*event*/, std::span<const input::Action> /*pressed*/) {}

    // Puts the newest Sight, if there is one, in the match. Throws Failure or BadInput when it cannot go on.
    virtual Progress update(Duration elapsed, bool in_menu) = 0;

    // `pen` draws on the frame, which has `samples` as in FrameLayout.
    virtual void draw(const ui::MenuCanvas& pen, int samples, render::Framebuffer& frame) = 0;

    // What the connection is doing, for the player. Empty while all is well.
    [[nodiscard]] virtual std::string status() const { return {}; }

    // Saves the latest play of a live match, and tells the player when that is done.
    virtual void save_clip() {}

    virtual void add_to(RunReport& report) const = 0;

    ui::CurrentMatch match;
    ui::PlayerController controller;
};

}  // namespace farplane::app
