#include "client/bots/measure/threshold.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

struct Relation {
    std::string_view sign;
    bool (*compare)(double, double);
    bool is_ceiling;
};

// "<=" comes before "<", since the first sign that matches is taken.
constexpr std::array<Relation, 5> comparisons{{
    {"<=", [](double value, double limit) { return value <= limit; }, true},
    {">=", [](double value, double limit) { return value >= limit; }, false},
    {"==", [](double value, double limit) { return value == limit; }, true},
    {"<", [](double value, double limit) { return value < limit; }, true},
    {">", [](double value, double limit) { return value > limit; }, false},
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

std::optional<double> Threshold::value(const Period& period) const {
    if (selector.groups.takes_all()) return metric.value(period);
    return metric.value(selector.groups_in(period));
}

bool Threshold::holds(const Period& period) const {
    const std::optional<double> found = value(period);
    return found && compare(*found, limit);
}

std::string Threshold::breach_text(const Period& period) const {
    return fmt::format("{} broke: {}", text, format_value(value(period), metric.unit));
}

Threshold parse_threshold(std::string_view text) {
    std::string tidy = folded(text);
    Selector selector = cut_selector(tidy);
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
    const bool is_of_bots = metric.source == MetricSource::bots || metric.source == MetricSource::full_bots;
    if (!is_of_bots && !selector.groups.takes_all())
        throw BadInput(fmt::format("{} is not measured for each group", metric.name));

    const double limit = parse_limit(rest.substr(comparison->sign.size()), metric);
    std::string whole = fmt::format("{}{}{}", metric.name, to_string(selector), rest);
    return {.text = std::move(whole),
            .metric = std::move(metric),
            .selector = std::move(selector),
            .compare = comparison->compare,
            .limit = limit,
            .is_ceiling = comparison->is_ceiling};
}

void check_names(const Threshold& threshold, std::span<const std::string> groups, std::span<const std::string> stages) {
    try {
        threshold.selector.groups.check_against(groups, "group");
        threshold.selector.stages.check_against(stages, "stage");
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}: {}", threshold.text, error.what()));
    }
}

}  // namespace farplane::bots
