#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

#include "shared/system/clock.hpp"

namespace farplane::script {

// Gives the CPU time that this thread has used.
using CpuClock = std::function<Duration()>;

// An amount of work.
struct Allowance {
    std::int64_t instructions = 0;
    Duration cpu_time{};
};

// What a script may use. Work is a bucket that starts full and is topped up as the round goes on, so a script can take
// a moment to set up, but cannot slow every tick.
//
// Instructions are the limit that an honest script meets, and they count the same on any machine. CPU time is far more
// generous. It is there for the few instructions that can be made slow, such as a lookup among keys chosen to collide.
class Budget {
public:
    static constexpr std::size_t max_memory = std::size_t{16} << 20;
    static constexpr std::size_t max_string_bytes = 4096;

    static constexpr Allowance most{5'000'000, std::chrono::milliseconds(500)};
    static constexpr Allowance each_tick{50'000, std::chrono::milliseconds(4)};
    static constexpr Allowance each_event{500, std::chrono::microseconds(10)};

    // A script can cause events itself, so only this many in a tick earn it anything.
    static constexpr int most_paid_events = 500;

    explicit Budget(CpuClock clock) : clock_(std::move(clock)) {}

    void top_up_for_tick();
    void top_up_for_event();

    // CPU time counts between these two.
    void start_clock();
    void stop_clock();

    // Returns false once either kind of work has run out, and from then on.
    [[nodiscard]] bool spend(std::int64_t instructions);

    // Whether a block of memory may change size. If so, the change is counted, and growth costs instructions.
    [[nodiscard]] bool resize(std::size_t old_bytes, std::size_t new_bytes, bool is_string);

    [[nodiscard]] bool is_spent() const { return !work_problem_.empty(); }

    // Why `spend` first failed, and why `resize` last did.
    [[nodiscard]] std::string_view work_problem() const { return work_problem_; }
    [[nodiscard]] std::string_view memory_problem() const { return memory_problem_; }

private:
    void grant(Allowance allowance);
    void count_cpu_time();

    CpuClock clock_;
    Allowance left_ = most;
    int paid_events_ = 0;  // in this tick
    Duration clock_read_{};
    std::int64_t spent_since_clock_read_ = 0;
    std::size_t memory_ = 0;
    std::string_view work_problem_;
    std::string_view memory_problem_ = "the server is out of memory";
};

}  // namespace farplane::script
