#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "client/bots/play/bot.hpp"

namespace farplane::bots {

// Runs one thread's share of the bots: numbers `first`, `first + stride` and so on. It makes them join and leave as a
// stage's ramp says, and spreads their updates evenly over time, as real players' are.
class BotScheduler {
public:
    using ReadClock = std::function<Time()>;

    BotScheduler(const BotContext& context, std::span<const BotPlan> plans, std::size_t first, std::size_t stride,
                 Time start);

    // `count_before` and the stage's count are of all schedulers together.
    void begin_stage(const LoadStage& stage, std::size_t count_before, Time start);

    // Updates the next few bots, and returns when the next few are due.
    Time step(const ReadClock& now);

    // What has been measured since the last call, by group and by server. The caller gives it its length.
    [[nodiscard]] Period take_measurements();
    void add_open_waits(Time now);

    // Of the bots on each server.
    [[nodiscard]] std::vector<BotStatus> status() const;

private:
    void prefetch_after(std::size_t index) const;
    void follow_ramp(std::size_t index, Time now);
    [[nodiscard]] Measurements& measurements_of(std::size_t index);

    std::size_t first_;
    std::size_t stride_;
    std::size_t servers_;
    std::vector<BoardReader> board_readers_;
    std::vector<std::string> group_names_;
    std::vector<Bot> bots_;
    std::vector<std::size_t> group_of_;  // for each bot, a place in group_names_
    std::vector<bool> on_bad_link_;
    LoadStage stage_;
    std::size_t count_before_ = 0;
    Time stage_start_;
    Duration ramp_{};
    std::size_t slot_ = 0;
    Time due_;
    Random random_;
    Duration slot_haste_{};
    std::vector<Measurements> measured_;  // for each group on each server
};

}  // namespace farplane::bots
