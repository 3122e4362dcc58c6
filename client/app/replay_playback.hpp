#pragma once

#include <future>
#include <thread>

#include "client/app/match_source.hpp"
#include "client/ui/match/replay_bar.hpp"
#include "shared/replay/replay.hpp"

namespace farplane::app {

// It keeps UiState::open_replay up to date for as long as it lives.
class ReplayPlayback final : public MatchSource {
public:
    // Throws BadInput if the file is no replay, ends before the moment asked for, or lacks the pilot to follow.
    ReplayPlayback(const GameContext& context, const ui::WatchReplay& watch);
    ~ReplayPlayback() override;

    void handle(const input::InputEvent& event, std::span<const input::Action> pressed) override;
    Progress update(Duration elapsed, bool in_menu) override;
    void draw(const ui::MenuCanvas& pen, int samples, render::Framebuffer& frame) override;
    void add_to(RunReport& report) const override;

private:
    [[nodiscard]] std::string pilot_to_follow(const ui::WatchReplay& watch) const;
    void search_for_own_ships(const std::filesystem::path& file);
    void take_sight();
    void update_open_replay();

    GameContext context_;
    replay::Replay replay_;
    ui::ReplayBar bar_;
    std::optional<Duration> seek_to_;
    std::string followed_;  // a pilot's name, or empty
    std::optional<ShipId> followed_ship_;
    std::future<std::vector<replay::Stint>> own_ships_;  // until the bar has them
    std::jthread search_;
};

}  // namespace farplane::app
