#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "client/bots/tally.hpp"

namespace farplane::bots {

enum class MetricUnit : std::uint8_t { count, number, share, milliseconds };

// A figure that can be reported or tested. It has no value where there were no samples.
struct Metric {
    std::string name;
    MetricUnit unit{};
    std::function<std::optional<double>(const Period&)> value;
};

// Those that are worked out from the counts.
[[nodiscard]] std::span<const Metric> derived_metrics();

// A count, a derived metric, or a statistic such as "input_ack_ms.p99.9" or "join_ms.max". Throws BadInput.
[[nodiscard]] Metric find_metric(std::string_view name);

// With its unit, or "no samples".
[[nodiscard]] std::string format_value(std::optional<double> value, MetricUnit unit);

// The metric of that name over a period, as a number and as text.
[[nodiscard]] std::optional<double> value_of(std::string_view metric, const Period& period);
[[nodiscard]] std::string text_of(std::string_view metric, const Period& period);

// A condition that a run must meet.
struct Threshold {
    std::string text;  // without spaces, in lower case
    Metric metric;
    bool (*compare)(double value, double limit) = nullptr;
    double limit = 0;

    // With no samples it does not.
    [[nodiscard]] bool holds(const Period& period) const;
};

// "input_ack_ms.p99<100", "prediction_miss_rate<=1%" or "dropped==0". Throws BadInput.
[[nodiscard]] Threshold parse_threshold(std::string_view text);

}  // namespace farplane::bots
