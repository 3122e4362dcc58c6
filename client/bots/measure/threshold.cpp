#include "client/bots/measure/threshold.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

struct Comparison {
    std::string_view sign;
    bool (*compare)(double, double);
};

// "<=" comes before "<", since the first sign that matches is taken.
constexpr std::array<Comparison, 5> comparisons{{
    {"<=", [](double value, double limit) { return value <= limit; }},
    {">=", [](double value, double limit) { return value >= limit; }},
    {"==", [](double value, double limit) { return value == limit; }},
    {"<", [](double value, double limit) { return value < limit; }},
    {">", [](double value, double limit) { return value > limit; }},
}};

// What may follow a limit in this unit.
std::string_view suffix_of(MetricUnit unit) {
    if (unit == MetricUnit::share) return "%";
    if (unit == MetricUnit::milliseconds) return "ms";
    return "";
}

double parse_limit(std::string_view text, const Metric& metric) {
    const std::string_view suffix = suffix_of(metric.unit);
    const bool has_suffix = text.ends_with(suffix);
    const std::string_view digits = has_suffix ? text.substr(0, text.size() - suffix.size()) : text;
    const std::optional<double> limit = parse_decimal(digits);
    if (!limit) {
        throw BadInput(fmt::format("the limit of {}, \"{}\", is not a number{}", metric.name, text,
                                   metric.unit == MetricUnit::milliseconds ? " of milliseconds" : ""));
    }
    if (metric.unit != MetricUnit::share) return *limit;
    if (!has_suffix && *limit > 1) {
        throw BadInput(fmt::format("{} is a share from 0 to 1: did you mean {}%?", metric.name, text));
    }
    return has_suffix ? *limit / 100 : *limit;
}

}  // namespace

bool Threshold::holds(const Period& period) const {
    const std::optional<double> value = metric.value(period);
    return value && compare(*value, limit);
}

std::string Threshold::breach_text(const Period& period) const {
    return fmt::format("{} broke: {}", text, format_value(metric.value(period), metric.unit));
}

Threshold parse_threshold(std::string_view text) {
    std::string tidy = folded(text);
    std::erase(tidy, ' ');
    const std::size_t sign_at = std::min(tidy.find_first_of("<>="), tidy.size());
    const std::string_view rest = std::string_view(tidy).substr(sign_at);
    const auto comparison =
        std::ranges::find_if(comparisons, [&](const auto& one) { return rest.starts_with(one.sign); });
    if (comparison == comparisons.end()) {
        throw BadInput(
            fmt::format("\"{}\" has no <, <=, >, >= or ==: write one like 'input_ack_ms.p99<100', in quotes", text));
    }
    Metric metric = find_metric(tidy.substr(0, sign_at));
    const double limit = parse_limit(rest.substr(comparison->sign.size()), metric);
    return {tidy, std::move(metric), comparison->compare, limit};
}

}  // namespace farplane::bots
