#pragma once

#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/replay/replay_writer.hpp"
#include "shared/sim/round/rules.hpp"

namespace farplane::app {

// Records a match as the player saw it, so it works on any server. A game has a Sight for each frame, at any rate and
// without the own ship. A replay needs one for each tick, with every ship.
class SightRecorder {
public:
    // The settings' log is not used: see take_problems.
    explicit SightRecorder(replay::RecordSettings settings);

    // Takes every frame's Sight and new chat. Only what was said to everyone is kept.
    void add(const sight::Sight& sight, std::span<const sight::ChatLine> chat);

    [[nodiscard]] std::future<Duration> save_clip(const std::filesystem::path& file) { return writer_.save_clip(file); }

    // Why recording has stopped, each time that it has since the last call.
    [[nodiscard]] std::vector<std::string> take_problems();

private:
    // The contacts of the last frame that reached a new tick.
    struct Sample {
        Tick tick;
        Fixed fraction;
        std::vector<sight::Contact> contacts;
    };

    [[nodiscard]] replay::RecordSettings with_own_log(replay::RecordSettings settings);
    void begin_round_if_new(const sim::Rules& rules);

    std::mutex problems_mutex_;
    std::vector<std::string> problems_;
    replay::ReplayWriter writer_;  // after what its thread logs to

    std::shared_ptr<const sim::Content> content_;
    sim::RoundSetup setup_;
    std::optional<Sample> last_;
    std::vector<sim::Event> events_;  // that wait for the next tick
};

}  // namespace farplane::app
