#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "client/bots/bot.hpp"

namespace farplane::bots {

// How many bots are in each state at one moment.
struct BotCounts {
    std::size_t in_sessions = 0;  // in any state
    std::size_t connecting = 0;
    std::size_t downloading = 0;
    std::size_t playing = 0;
    std::size_t churning = 0;  // leaving, away or rejoining by their own choice
    std::string server_name;

    BotCounts& operator+=(const BotCounts& more);
};

// The bots of one thread: of all counted assigned, numbers `first`, `first + stride` and so on. Their updates are
// spread evenly over time, as real players' are.
class BotScheduler {
public:
    using ReadClock = std::function<Time()>;

    BotScheduler(const BotContext& context, const std::vector<const Group*>& assigned, std::size_t first,
                 std::size_t stride, Time start);

    // `count_before` and the stage's count are of all schedulers together.
    void begin_stage(const LoadStage& stage, std::size_t count_before, Time start);

    // Updates the next few bots, and returns when the next few are due.
    Time step(const ReadClock& now);

    // What has been measured since the last call.
    [[nodiscard]] Measurements take_measurements();
    void add_open_waits(Time now);

    [[nodiscard]] BotCounts count_bots() const;
    [[nodiscard]] std::span<const Bot> bots() const { return bots_; }

private:
    void follow_ramp(std::size_t index, Time now);

    std::size_t first_;
    std::size_t stride_;
    std::vector<Bot> bots_;
    std::vector<bool> on_bad_link_;
    LoadStage stage_;
    std::size_t count_before_ = 0;
    Time stage_start_;
    Duration ramp_{};
    std::size_t slot_ = 0;
    Time due_;
    Measurements measured_;
};

}  // namespace farplane::bots
