#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace farplane::sim {

// How a step shares out its work, without knowing of threads. A stage first searches: its tasks read the world, and
// each writes only what no other touches. What they find is then applied on one thread, in the order of the items. So
// the result is the same however the tasks are run.
class TaskRunner {
public:
    // Runs the tasks in order, on the caller's thread.
    TaskRunner() = default;

    // Borrows anything with the `run` of a ThreadPool.
    template <typename Pool>
    [[nodiscard]] static TaskRunner on(Pool& pool) {
        TaskRunner runner;
        runner.run_ = [&pool](int tasks, const Task& task) { pool.run(tasks, task); };
        return runner;
    }

    // Calls task(0) to task(count - 1), and returns when all have finished.
    void run(std::size_t count, const auto& task) const {
        if (run_ && count > 1) {
            run_(static_cast<int>(count), [&](int number) { task(static_cast<std::size_t>(number)); });
        } else {
            for (std::size_t number = 0; number < count; ++number) task(number);
        }
    }

    // Consecutive items, enough to be worth a task.
    struct Range {
        std::size_t number;
        std::size_t begin;
        std::size_t end;
    };
    static constexpr std::size_t items_per_range = 256;

    [[nodiscard]] static constexpr std::size_t ranges_in(std::size_t items) {
        return (items + items_per_range - 1) / items_per_range;
    }

    [[nodiscard]] static constexpr Range range_of(std::size_t items, std::size_t number) {
        return {number, number * items_per_range, std::min((number + 1) * items_per_range, items)};
    }

    void for_each_range(std::size_t items, const auto& visit) const {
        run(ranges_in(items), [&](std::size_t number) { visit(range_of(items, number)); });
    }

    // Calls search(task, found) for each task, with a Found of its own, and gives those in the order of the tasks.
    template <typename Found>
    [[nodiscard]] std::vector<Found> collect(std::size_t count, const auto& search) const {
        std::vector<Found> all(count);
        run(count, [&](std::size_t number) {
            Found found{};  // on the stack, where it shares no cache line with another task's
            search(number, found);
            all[number] = std::move(found);
        });
        return all;
    }

    // Calls search(item, found) for each item, with one Found for each range.
    template <typename Found>
    [[nodiscard]] std::vector<Found> collect_by_range(std::size_t items, const auto& search) const {
        return collect<Found>(ranges_in(items), [&](std::size_t number, Found& found) {
            const Range range = range_of(items, number);
            for (std::size_t item = range.begin; item < range.end; ++item) search(item, found);
        });
    }

private:
    using Task = std::function<void(int)>;

    std::function<void(int, const Task&)> run_;
};

}  // namespace farplane::sim
