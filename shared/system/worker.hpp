#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "shared/system/packaged_job.hpp"

namespace farplane::inline system {

// Runs jobs in order on a thread of its own, so that a slow disk or pipe delays no tick. Its destructor finishes them.
class Worker {
public:
    Worker();

    // The job must not throw.
    void post(std::function<void()> job);

    // The future has what the job returns or throws.
    template <typename Job>
    [[nodiscard]] auto submit(Job job) {
        auto packaged = package_job(std::move(job));
        post(std::move(packaged.run));
        return std::move(packaged.outcome);
    }

    // Counts the one that is running.
    [[nodiscard]] std::size_t unfinished() const;

private:
    void work(const std::stop_token& stop);

    mutable std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<std::function<void()>> jobs_;
    std::jthread thread_;
};

// Sleeps, unless a stop is asked for first. True if none was.
bool sleep_unless_stopped(const std::stop_token& stop, std::chrono::nanoseconds duration);

}  // namespace farplane::inline system
