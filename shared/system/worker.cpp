#include "shared/system/worker.hpp"

namespace farplane::inline system {

Worker::Worker() : thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Worker::post(std::function<void()> job) {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    posted_.notify_one();
}

std::size_t Worker::unfinished() const {
    const std::scoped_lock lock(mutex_);
    return jobs_.size();
}

void Worker::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (posted_.wait(lock, stop, [&] { return !jobs_.empty(); })) {
        const std::function<void()> job = std::move(jobs_.front());
        lock.unlock();
        job();
        lock.lock();
        jobs_.pop_front();
    }
}

bool sleep_unless_stopped(const std::stop_token& stop, std::chrono::nanoseconds duration) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any woken_only_by_stop;
    const bool stopped = woken_only_by_stop.wait_for(lock, stop, duration, [&] { return stop.stop_requested(); });
    return !stopped;
}

}  // namespace farplane::inline system
