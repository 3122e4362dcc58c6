#include "client/render/pipeline/workers.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>

namespace farplane::render {

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers() = default;
Workers::~Workers() = default;

void Workers::set_threads(int threads) {
    threads = threads > 1 ? std::min(threads, tbb::info::default_concurrency()) : 1;
    if (threads != threads_) arena_ = std::make_unique<Arena>(threads_ = threads);
}

void Workers::run(int count, const std::function<void(int job, std::size_t worker)>& work) {
    std::atomic<int> next = 0;
    const auto take_jobs = [&](std::size_t worker) {
        for (int job = next++; job < count; job = next++) work(job, worker);
    };
    if (threads_ == 1) return take_jobs(0);
    arena_->execute([&] {
        tbb::task_group group;
        for (std::size_t worker = 1; worker < static_cast<std::size_t>(threads_); ++worker)
            group.run([&, worker] { take_jobs(worker); });
        group.run_and_wait([&] { take_jobs(0); });
    });
}

}  // namespace farplane::render
