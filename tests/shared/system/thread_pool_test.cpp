#include "shared/system/thread_pool.hpp"

#include <gtest/gtest.h>

#include <latch>
#include <set>
#include <stdexcept>
#include <string>

#include "shared/system/cgroup.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane {
namespace {

TEST(ThreadPool, RunsEachTaskOnceAtAnySize) {
    for (const int threads : {1, 2, 5}) {
        ThreadPool pool(threads);
        EXPECT_EQ(pool.size(), threads);
        for (int tasks = 0; tasks < 100; ++tasks) {
            std::vector<int> calls(static_cast<std::size_t>(tasks));
            pool.run(tasks, [&](int task) { ++calls[static_cast<std::size_t>(task)]; });
            ASSERT_EQ(calls, std::vector(calls.size(), 1));
        }
    }
}

TEST(ThreadPool, TheCallerAndEveryHelperWorkAtOnce) {
    constexpr int threads = 3;
    ThreadPool pool(threads);
    std::latch all_began(threads);
    std::vector<std::thread::id> workers(threads);
    pool.run(threads, [&](int task) {
        workers[static_cast<std::size_t>(task)] = std::this_thread::get_id();
        all_began.arrive_and_wait();
    });
    const std::set distinct(workers.begin(), workers.end());
    EXPECT_EQ(distinct.size(), workers.size());
    EXPECT_TRUE(distinct.contains(std::this_thread::get_id()));
}

TEST(ThreadPool, ThrowsWhatTheLowestFailingTaskDidAndThenWorksOn) {
    for (const int threads : {1, 4}) {
        ThreadPool pool(threads);
        std::string caught;
        try {
            pool.run(50, [](int task) {
                if (task % 10 == 7) throw std::runtime_error(std::to_string(task));
            });
        } catch (const std::runtime_error& error) {
            caught = error.what();
        }
        EXPECT_EQ(caught, "7");
        std::atomic<int> sum = 0;
        pool.run(5, [&](int task) { sum += task; });
        EXPECT_EQ(sum, 10);
    }
}

TEST(ThreadPool, ATaskMayCallRun) {
    ThreadPool pool(3);
    std::atomic<int> calls = 0;
    pool.run(6, [&](int) { pool.run(7, [&](int) { ++calls; }); });
    EXPECT_EQ(calls, 42);
}

TEST(Cgroup, TheLowestQuotaAboveAProcessCounts) {
    const ScratchFolder root;
    EXPECT_EQ(cgroup_core_limit(root.path()), std::nullopt);
    root.write("proc/self/cgroup", "0::/games.slice/farplane.service\n");
    root.write("sys/fs/cgroup/games.slice/farplane.service/cpu.max", "max 100000\n");
    EXPECT_EQ(cgroup_core_limit(root.path()), std::nullopt);
    root.write("sys/fs/cgroup/games.slice/farplane.service/cpu.max", "400000 100000\n");
    EXPECT_EQ(cgroup_core_limit(root.path()), 4);
    root.write("sys/fs/cgroup/games.slice/cpu.max", "250000 100000\n");
    EXPECT_EQ(cgroup_core_limit(root.path()), 2.5);
}

TEST(Cgroup, AVersionOneContainerFindsItsQuotaAtTheTop) {
    const ScratchFolder root;
    root.write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/f00d\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(cgroup_core_limit(root.path()), std::nullopt);
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    EXPECT_EQ(cgroup_core_limit(root.path()), 0.5);
}

}  // namespace
}  // namespace farplane
