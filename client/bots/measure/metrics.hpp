#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "client/bots/measure/measurements.hpp"

namespace farplane::bots {

enum class MetricUnit : std::uint8_t { count, number, share, milliseconds };

// A figure that can be reported or tested. It has no value where there were no samples.
struct Metric {
    std::string name;
    MetricUnit unit{};
    std::function<std::optional<double>(const Period&)> value;
    bool of_full_bots = false;  // light ones cannot measure it
};

// The rates and shares, which are worked out from the counts.
[[nodiscard]] std::span<const Metric> derived_metrics();

// A count, a derived metric, or a statistic such as "input_ack_ms.p99.9" or "join_ms.max". Throws BadInput.
[[nodiscard]] Metric find_metric(std::string_view name);

// Nothing, unless the whole text is a finite number.
[[nodiscard]] std::optional<double> parse_decimal(std::string_view text);

// With its unit, or "no samples".
[[nodiscard]] std::string format_value(std::optional<double> value, MetricUnit unit);

// The metric of that name over a period, as a number and as text.
[[nodiscard]] std::optional<double> value_of(std::string_view metric, const Period& period);
[[nodiscard]] std::string text_of(std::string_view metric, const Period& period);

}  // namespace farplane::bots
