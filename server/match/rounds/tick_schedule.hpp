#pragma once

#include <algorithm>
#include <cstdint>

#include "shared/sim/tick.hpp"
#include "shared/system/clock.hpp"

namespace farplane::match {

// When ticks are due: 60 a second without drift, and after a stall only the last few of those that were missed.
class TickSchedule {
public:
    static constexpr std::int64_t longest_catch_up = 12;

    struct Due {
        std::int64_t ticks = 0;
        std::int64_t skipped = 0;
    };

    // Makes the first tick due now.
    void restart(Time now) {
        start_ = now;
        taken_ = 0;
    }

    [[nodiscard]] Due take(Time now) {
        const std::int64_t due =
            std::max<std::int64_t>(std::chrono::floor<Count>(now - start_).count() + 1 - taken_, 0);
        taken_ += due;
        return {std::min(due, longest_catch_up), std::max<std::int64_t>(due - longest_catch_up, 0)};
    }

    [[nodiscard]] Time next() const { return start_ + std::chrono::ceil<Duration>(Count(taken_)); }

private:
    using Count = std::chrono::duration<std::int64_t, Ticks::period>;

    Time start_;
    std::int64_t taken_ = 0;
};

}  // namespace farplane::match
