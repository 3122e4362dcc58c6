#pragma once

#include <algorithm>

#include "shared/system/clock.hpp"

namespace farplane::match {

// Allows `burst` things at once, and one more after each `interval`.
class RateLimit {
public:
    constexpr RateLimit(int burst, Duration interval) : interval_(interval), window_(burst * interval) {}

    [[nodiscard]] bool allow(Time now) {
        const Time repaid = std::max(repaid_, now) + interval_;
        if (repaid - now > window_) return false;
        repaid_ = repaid;
        return true;
    }

private:
    Duration interval_;
    Duration window_;
    Time repaid_ = Time::min();  // when all that was allowed will have been earned
};

}  // namespace farplane::match
