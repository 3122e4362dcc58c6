#pragma once

#include "client/app/match_source.hpp"
#include "client/ui/match/replay_bar.hpp"
#include "shared/replay/replay.hpp"

namespace farplane::app {

class ReplayPlayback final : public MatchSource {
public:
    // Throws BadInput if the file is no replay, or ends before `at`.
    ReplayPlayback(const GameContext& context, const std::filesystem::path& file, Duration at);

    void handle(const input::InputEvent& event, std::span<const input::Action> pressed) override;
    Progress update(Duration elapsed, bool in_menu) override;
    void draw(const ui::MenuCanvas& pen, int samples, render::Framebuffer& frame) override;
    void add_to(RunReport& report) const override;

private:
    GameContext context_;
    replay::Replay replay_;
    ui::ReplayBar bar_;
    std::optional<Duration> seek_to_;
};

}  // namespace farplane::app
