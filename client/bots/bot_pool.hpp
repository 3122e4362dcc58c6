#pragma once

#include <memory>
#include <vector>

#include "client/bots/bot_scheduler.hpp"

namespace farplane::bots {

// All the bots of a run, on the wall clock: a BotScheduler on each of several threads. A call rethrows any exception
// that has stopped one of the threads.
class BotPool {
public:
    // Starts with nobody connected. The context and the groups must outlive it.
    BotPool(const BotContext& context, const std::vector<Group>& groups, std::size_t most_bots, std::size_t threads);
    ~BotPool();

    void begin_stage(const LoadStage& stage, Time start);

    // What has been measured since the last call. With `is_last`, that includes the waits that are still going on.
    [[nodiscard]] Measurements take_measurements(bool is_last);
    [[nodiscard]] BotCounts count_bots();

    // Waits, for two seconds at most, while the bots give up their seats.
    void leave();

private:
    class Worker;

    std::vector<std::unique_ptr<Worker>> workers_;
    std::size_t count_ = 0;
};

}  // namespace farplane::bots
