#include "client/bots/metrics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "shared/sim/tick.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"
#include "shared/text/suggestion.hpp"

namespace farplane::bots {
namespace {

using enum MetricUnit;

std::optional<double> ratio(std::uint64_t part, std::uint64_t whole, double scale = 1) {
    if (whole == 0) return std::nullopt;
    return scale * static_cast<double>(part) / static_cast<double>(whole);
}

Metric per(std::string name, MetricUnit unit, std::uint64_t Counts::* part, std::uint64_t Counts::* whole,
           double scale = 1) {
    return {std::move(name), unit,
            [=](const Period& period) { return ratio(period.tally.counts.*part, period.tally.counts.*whole, scale); }};
}

Metric per_microsecond(std::string name, std::uint64_t Counts::* part, double scale = 1) {
    return {std::move(name), number, [=](const Period& period) {
                const auto micros = static_cast<std::uint64_t>(period.length / std::chrono::microseconds(1));
                return ratio(period.tally.counts.*part, micros, scale);
            }};
}

std::optional<double> snapshot_loss(const Period& period) {
    const Counts& counts = period.tally.counts;
    return ratio(counts.snapshots_missing, counts.snapshots + counts.snapshots_missing);
}

std::optional<double> parse_number(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    const bool whole = error == std::errc() && end == text.data() + text.size() && std::isfinite(value);
    return whole ? std::optional(value) : std::nullopt;
}

Metric statistic_of(const DelayField& field, std::string_view name) {
    const std::string_view statistic = name.substr(std::min(field.name.size() + 1, name.size()));
    const std::optional<double> percent = statistic == "max"           ? 100.0
                                          : statistic.starts_with('p') ? parse_number(statistic.substr(1))
                                                                       : std::nullopt;
    if (!percent || *percent <= 0 || *percent > 100) {
        throw BadInput(fmt::format("\"{}\" needs a percentile or the maximum, as in {}.p99 or {}.max", name, field.name,
                                   field.name));
    }
    return {std::string(name), milliseconds,
            [member = field.member, share = *percent / 100](const Period& period) -> std::optional<double> {
                const Histogram& delays = period.tally.*member;
                if (delays.count() == 0) return std::nullopt;
                return std::chrono::duration<double, std::milli>(delays.percentile(share)).count();
            }};
}

struct Comparison {
    std::string_view sign;
    bool (*compare)(double, double);
};

// A sign comes before any that it starts with.
constexpr std::array<Comparison, 5> comparisons{{
    {"<=", [](double value, double limit) { return value <= limit; }},
    {">=", [](double value, double limit) { return value >= limit; }},
    {"==", [](double value, double limit) { return value == limit; }},
    {"<", [](double value, double limit) { return value < limit; }},
    {">", [](double value, double limit) { return value > limit; }},
}};

double parse_limit(std::string_view text, const Metric& metric) {
    const std::string_view suffix = metric.unit == share ? "%" : metric.unit == milliseconds ? "ms" : "";
    const bool has_suffix = text.ends_with(suffix);
    const std::optional<double> limit = parse_number(text.substr(0, text.size() - (has_suffix ? suffix.size() : 0)));
    if (!limit) {
        throw BadInput(fmt::format("the limit of {}, \"{}\", is not a number{}", metric.name, text,
                                   metric.unit == milliseconds ? " of milliseconds" : ""));
    }
    if (metric.unit != share) return *limit;
    if (!has_suffix && *limit > 1) {
        throw BadInput(fmt::format("{} is a share from 0 to 1: did you mean {}%?", metric.name, text));
    }
    return has_suffix ? *limit / 100 : *limit;
}

}  // namespace

std::span<const Metric> derived_metrics() {
    static const std::vector<Metric> metrics{
        per_microsecond("playing", &Counts::playing_us),
        per("hit_rate", share, &Counts::hits, &Counts::shots),
        per("prediction_miss_rate", share, &Counts::prediction_misses, &Counts::predictions),
        {"loss_down", share, snapshot_loss},
        per("loss_up", share, &Counts::loss_up_ppm, &Counts::loss_up_readings, 1e-6),
        per("down_kbit_per_bot", number, &Counts::down_bytes, &Counts::playing_us, 8e3),
        per("up_kbit_per_bot", number, &Counts::up_bytes, &Counts::playing_us, 8e3),
        per_microsecond("down_mbit", &Counts::down_bytes, 8),
        per_microsecond("up_mbit", &Counts::up_bytes, 8),
        per("ship_updates_per_s", number, &Counts::ship_updates, &Counts::playing_us, 1e6),
        per("bytes_per_ship_update", number, &Counts::ship_update_bits, &Counts::ship_updates, 1.0 / 8),
        per("bytes_per_full_rate_update", number, &Counts::full_rate_update_bits, &Counts::full_rate_updates, 1.0 / 8),
        per("full_rate_baseline_ms", milliseconds, &Counts::full_rate_baseline_ticks, &Counts::full_rate_updates,
            1e3 / ticks_per_second),
        per_microsecond("generator_cores", &Counts::generator_cpu_us),
    };
    return metrics;
}

Metric find_metric(std::string_view name) {
    std::vector<std::string_view> known{"overloaded"};
    if (name == known.front())
        return {"overloaded", count, [](const Period& period) { return period.overloaded ? 1.0 : 0.0; }};

    const std::string_view stem = name.substr(0, name.find('.'));
    for (const DelayField& field : delay_fields()) {
        if (stem == known.emplace_back(field.name)) return statistic_of(field, name);
    }
    for (const Metric& metric : derived_metrics()) {
        if (name == known.emplace_back(metric.name)) return metric;
    }
    for (const CountField& field : count_fields()) {
        if (name != known.emplace_back(field.name)) continue;
        return {std::string(name), count, [member = field.member](const Period& period) {
                    return static_cast<double>(period.tally.counts.*member);
                }};
    }
    throw BadInput(fmt::format("unknown metric \"{}\"{}", name, suggestion(stem, known)));
}

std::string format_value(std::optional<double> value, MetricUnit unit) {
    if (!value) return "no samples";
    switch (unit) {
    case count: return fmt::format("{:.0f}", *value);
    case share: return fmt::format("{:.2f}%", 100 * *value);
    case milliseconds: return fmt::format("{:.1f} ms", *value);
    case number: break;
    }
    return fmt::format("{:.{}f}", *value, *value < 10 ? 2 : 1);
}

std::optional<double> value_of(std::string_view metric, const Period& period) {
    return find_metric(metric).value(period);
}

std::string text_of(std::string_view metric, const Period& period) {
    const Metric found = find_metric(metric);
    return format_value(found.value(period), found.unit);
}

bool Threshold::holds(const Period& period) const {
    const std::optional<double> value = metric.value(period);
    return value && compare(*value, limit);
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
