#pragma once

#include <future>
#include <string>

#include "client/app/match_source.hpp"
#include "client/app/sight_recorder.hpp"

namespace farplane::app {

// What the game keeps of a live match: its rounds among the recent ones, and a clip whenever the player asks.
class MatchRecording {
public:
    // The pilot is empty for a spectator.
    MatchRecording(const GameContext& context, std::string server_name, std::string pilot);

    // Each frame. It tells the player of clips that have been saved, and of trouble.
    void update(const ui::CurrentMatch& match, std::span<const sight::ChatLine> chat);

    void save_clip();

private:
    void report_on_clip();

    GameContext context_;
    SightRecorder recorder_;
    std::future<Duration> clip_;  // while one is being saved
};

}  // namespace farplane::app
