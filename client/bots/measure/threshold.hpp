#pragma once

#include <string>
#include <string_view>

#include "client/bots/measure/metrics.hpp"

namespace farplane::bots {

// A condition that a run must meet.
struct Threshold {
    std::string text;  // without spaces, in lower case
    Metric metric;
    bool (*compare)(double value, double limit) = nullptr;
    double limit = 0;

    // False if the metric has no samples.
    [[nodiscard]] bool holds(const Period& period) const;

    // Such as "dropped==0 broke: 3".
    [[nodiscard]] std::string breach_text(const Period& period) const;
};

// "input_ack_ms.p99<100", "prediction_miss_rate<=1%" or "dropped==0". Throws BadInput.
[[nodiscard]] Threshold parse_threshold(std::string_view text);

}  // namespace farplane::bots
