#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "client/bots/play/bot_scheduler.hpp"

namespace farplane::bots {

// All the bots of a run, on the wall clock: a BotScheduler on each of several threads.
class BotPool {
public:
    using Job = std::function<void(BotScheduler&)>;

    // Starts with nobody connected. It has bots `first`, `first + stride` and so on, as one of several
    // generators does. The context and the plans' groups must outlive it.
    BotPool(const BotContext& context, std::span<const BotPlan> plans, std::size_t first, std::size_t stride,
            std::size_t threads);
    ~BotPool();

    // Runs the job on each thread in turn, and waits for it. Rethrows any exception that has stopped a thread.
    void for_each_scheduler(const Job& job);

private:
    class Worker;

    std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace farplane::bots
