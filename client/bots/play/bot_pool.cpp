#include "client/bots/play/bot_pool.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "shared/system/sleep.hpp"

namespace farplane::bots {

// A thread and the scheduler that only it touches. Another thread hands it a job and waits. The job runs after the next
// step, however far behind the scheduler is.
class BotPool::Worker {
public:
    explicit Worker(BotScheduler scheduler)
        : scheduler_(std::move(scheduler)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

    void run(const Job& job) {
        std::unique_lock lock(mutex_);
        job_ = &job;
        job_done_.wait(lock, [&] { return job_ == nullptr || failure_; });
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    void work(const std::stop_token& stop) {
        try {
            const BotScheduler::ReadClock now = Clock::now;
            while (!stop.stop_requested()) {
                sleep_until(scheduler_.step(now));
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
    std::mutex mutex_;
    std::condition_variable job_done_;
    const Job* job_ = nullptr;
    std::exception_ptr failure_;
    std::jthread thread_;
};

BotPool::BotPool(const BotContext& context, std::span<const BotPlan> plans, std::size_t first, std::size_t stride,
                 std::size_t threads) {
    for (std::size_t thread = 0; thread < threads; ++thread) {
        BotScheduler scheduler(context, plans, first + thread * stride, threads * stride, Clock::now());
        workers_.push_back(std::make_unique<Worker>(std::move(scheduler)));
    }
}

BotPool::~BotPool() = default;

void BotPool::for_each_scheduler(const Job& job) {
    for (const auto& worker : workers_) worker->run(job);
}

}  // namespace farplane::bots
