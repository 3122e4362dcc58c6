#pragma once

#include <array>
#include <cstddef>

#include "shared/system/clock.hpp"

namespace farplane::session {

// Estimates the delay that about 95% of a link's recent packets stay within. A sample is the difference between two
// machines' clocks, so it includes their unknown offset, and so does the estimate.
class DelayFilter {
public:
    void add(Duration sample);

    // Moves delay() gradually toward the estimate plus a margin, so that a clock set by it runs a little fast or slow.
    // Returns true if the distance was so great that it jumped instead.
    bool advance(Duration elapsed, Duration margin);

    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] Duration delay() const { return delay_; }

private:
    static constexpr std::size_t window = 64;

    std::array<Duration, window> samples_{};
    std::size_t count_ = 0;      // since the window was last emptied
    std::size_t far_below_ = 0;  // samples in a row
    Duration target_{};
    Duration delay_{};
    bool started_ = false;
};

}  // namespace farplane::session
