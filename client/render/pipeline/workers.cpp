#include "client/render/pipeline/workers.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

namespace farplane::render {
namespace {

// Tells TSan of an order that oneTBB keeps out of its sight: this call follows every earlier one with the same token.
void mark_order([[maybe_unused]] void* token) {
#ifdef __SANITIZE_THREAD__
    __tsan_acquire(token);
    __tsan_release(token);
#endif
}

}  // namespace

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
        mark_order(this);
        for (int job = next++; job < count; job = next++) work(job, worker);
        mark_order(this);
    };
    if (threads_ == 1) return take_jobs(0);
    mark_order(this);
    arena_->execute([&] {
        tbb::task_group group;
        for (std::size_t worker = 1; worker < static_cast<std::size_t>(threads_); ++worker)
            group.run([&, worker] { take_jobs(worker); });
        group.run_and_wait([&] { take_jobs(0); });
    });
    mark_order(this);
}

}  // namespace farplane::render
