#pragma once

#include <array>
#include <cstddef>

#include "shared/system/clock.hpp"

namespace farplane {

// Follows how late the latest twentieth of a link's packets are. Each sample holds the same unknown offset between the
// two ends' clocks, and so does the result.
class DelayFilter {
public:
    void add(Duration sample);

    // Glides toward the samples plus a margin, so that a clock set by it runs a little fast or slow. True if it had to
    // jump instead.
    bool advance(Duration elapsed, Duration margin);

    [[nodiscard]] bool empty() const { return count_ == 0; }
    [[nodiscard]] Duration delay() const { return delay_; }

private:
    static constexpr std::size_t window = 64;

    std::array<Duration, window> samples_{};
    std::size_t count_ = 0;      // since the window was last emptied
    std::size_t far_below_ = 0;  // samples in a row
    Duration goal_{};
    Duration delay_{};
    bool started_ = false;
};

}  // namespace farplane
