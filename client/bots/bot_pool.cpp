#include "client/bots/bot_pool.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

namespace farplane::bots {

using namespace std::chrono_literals;

// A thread and the scheduler that only it touches. Another thread hands it a job and waits. The job runs after the next
// step, however far behind the scheduler is.
class BotPool::Worker {
public:
    using Job = std::function<void(BotScheduler&)>;

    explicit Worker(BotScheduler scheduler)
        : scheduler_(std::move(scheduler)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

    void run(const Job& job) {
        std::unique_lock lock(mutex_);
        job_ = &job;
        job_done_.wait(lock, [&] { return job_ == nullptr || failure_; });
        if (failure_) std::rethrow_exception(failure_);
    }

    Measurements take_measurements(bool is_last) {
        Measurements measured;
        run([&](BotScheduler& scheduler) {
            if (is_last) scheduler.add_open_waits(Clock::now());
            measured = scheduler.take_measurements();
            const Duration before = std::exchange(cpu_time_, thread_cpu_time());
            measured.counts.generator_cpu_us = static_cast<std::uint64_t>((cpu_time_ - before) / 1us);
        });
        return measured;
    }

private:
    void work(const std::stop_token& stop) {
        try {
            const BotScheduler::ReadClock now = Clock::now;
            while (!stop.stop_requested()) {
                std::this_thread::sleep_until(scheduler_.step(now));
                const std::scoped_lock lock(mutex_);
                if (job_ == nullptr) continue;
                (*job_)(scheduler_);
                job_ = nullptr;
                job_done_.notify_one();
            }
        } catch (const std::exception&) {
            const std::scoped_lock lock(mutex_);
            failure_ = std::current_exception();
            job_done_.notify_one();
        }
    }

    BotScheduler scheduler_;
    Duration cpu_time_{};
    std::mutex mutex_;
    std::condition_variable job_done_;
    const Job* job_ = nullptr;
    std::exception_ptr failure_;
    std::jthread thread_;
};

BotPool::BotPool(const BotContext& context, const std::vector<Group>& groups, std::size_t most_bots,
                 std::size_t threads) {
    const std::vector<const Group*> assigned = assign_groups(groups, most_bots);
    for (std::size_t first = 0; first < threads; ++first) {
        workers_.push_back(std::make_unique<Worker>(BotScheduler(context, assigned, first, threads, Clock::now())));
    }
}

BotPool::~BotPool() = default;

void BotPool::begin_stage(const LoadStage& stage, Time start) {
    for (const auto& worker : workers_)
        worker->run([&](BotScheduler& scheduler) { scheduler.begin_stage(stage, count_, start); });
    count_ = stage.count;
}

Measurements BotPool::take_measurements(bool is_last) {
    Measurements measured;
    for (const auto& worker : workers_) measured += worker->take_measurements(is_last);
    return measured;
}

BotCounts BotPool::count_bots() {
    BotCounts bots;
    for (const auto& worker : workers_)
        worker->run([&](const BotScheduler& scheduler) { bots += scheduler.count_bots(); });
    return bots;
}

void BotPool::leave() {
    const Time start = Clock::now();
    begin_stage({.ramp = 0s}, start);
    while (count_bots().in_sessions > 0 && Clock::now() < start + 2s) std::this_thread::sleep_for(bot_interval);
}

}  // namespace farplane::bots
