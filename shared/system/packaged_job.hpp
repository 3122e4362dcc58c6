#pragma once

#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace farplane::inline system {

// A job in two halves: `run` goes to any thread, to be called once, and `outcome` then has what the job returned or
// threw. If `run` is destroyed without a call, `outcome` throws std::future_error.
template <typename Result>
struct PackagedJob {
    std::function<void()> run;
    std::future<Result> outcome;
};

template <typename Job>
[[nodiscard]] auto package_job(Job job) {
    using Result = decltype(job());
    // Shared, since a std::function must be copyable and a task is not.
    const auto task = std::make_shared<std::packaged_task<Result()>>(std::move(job));
    return PackagedJob<Result>{[task] { (*task)(); }, task->get_future()};
}

}  // namespace farplane::inline system
