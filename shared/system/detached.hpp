#pragma once

#include <functional>
#include <utility>

#include "shared/system/packaged_job.hpp"

namespace farplane::inline system {

// Runs a job on a thread that nobody waits for. It is for what cannot be interrupted, such as a name's look-up.
// Throws std::system_error if no thread is to be had.
void run_detached(std::function<void()> job);

// The same, for a job whose result or exception is wanted. Unlike std::async's, this future can be dropped at any time.
template <typename Job>
[[nodiscard]] auto async_detached(Job job) {
    auto packaged = package_job(std::move(job));
    run_detached(std::move(packaged.run));
    return std::move(packaged.outcome);
}

// For the end of `main`. A return from there tears down static objects and libraries, under any detached job that is
// using them. So if one is running this ends the process at once, and otherwise it returns the code.
[[nodiscard]] int exit_if_detached_jobs_run(int exit_code);

}  // namespace farplane::inline system
