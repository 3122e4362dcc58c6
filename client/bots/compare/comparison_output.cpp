#include "client/bots/compare/comparison_output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include <array>
#include <cmath>

#include "client/bots/page/page.hpp"
#include "client/bots/page/report_charts.hpp"
#include "client/bots/report/junit.hpp"

namespace farplane::bots {
namespace {

constexpr auto change_names = std::to_array<std::string_view>({"same", "slight", "better", "worse", "unjudged"});

// A share changes by points, and anything else by a share of its base where it has one.
std::string amount_text(double amount, const Difference& difference) {
    if (difference.unit == MetricUnit::share) return fmt::format("{:.2f} points", 100 * std::abs(amount));
    if (difference.base == 0) return format_value(std::abs(amount), difference.unit);
    return fmt::format("{:.1f}%", 100 * std::abs(amount) / difference.base);
}

std::string change_text(const Difference& difference) {
    const double change = difference.estimate ? difference.estimate->value : difference.next - difference.base;
    return (change < 0 ? "-" : "+") + amount_text(change, difference);
}

std::string movement_text(const Difference& difference) {
    return fmt::format("{} went from {} to {} ({})", difference.name(), format_value(difference.base, difference.unit),
                       format_value(difference.next, difference.unit), change_text(difference));
}

Table difference_table(const Comparison& comparison) {
    Table table{{"Metric", "Verdict", "Change", "Noise", "Base", "New"}};
    for (const Difference& difference : comparison.differences) {
        const bool is_worse = difference.change == Change::worse;
        table.push_back({difference.name(), is_worse ? "WORSE" : std::string(change_names[index_of(difference.change)]),
                         change_text(difference),
                         difference.estimate ? "±" + amount_text(difference.estimate->margin, difference) : "",
                         format_value(difference.base, difference.unit),
                         format_value(difference.next, difference.unit)});
    }
    return table;
}

void add_notes(std::vector<Finding>& findings, const Comparison& comparison) {
    const auto note = [&](std::string text) { findings.push_back({Finding::Tone::neutral, std::move(text)}); };
    if (const double slowdown = comparison.machine_slowdown; slowdown != 1) {
        note(fmt::format(
            "By what the bots' own work cost, the machine was {:.1f}% {} in the new run. The changes in the "
            "server's CPU times allow for that.",
            100 * std::abs(slowdown - 1), slowdown >= 1 ? "slower" : "faster"));
    }
    if (comparison.base.total.overloaded || comparison.next.total.overloaded)
        note("A generator was overloaded, so the delays are not judged.");
    if (!records_groups(comparison.base) || !records_groups(comparison.next))
        note("A report of 1.0 does not record its bots' skills and links. They are taken to be the same.");
}

Finding verdict_finding(const Comparison& comparison) {
    std::vector<std::string> reasons = comparison.new_failures;
    for (const Difference& difference : comparison.differences) {
        if (difference.change == Change::worse) reasons.push_back(movement_text(difference));
    }
    if (!reasons.empty())
        return {Finding::Tone::bad, fmt::format("The new run is worse: {}.", fmt::join(reasons, "; "))};
    return {Finding::Tone::good,
            fmt::format("The new run is no worse, beyond noise and a tolerance of {:g}%.", 100 * comparison.tolerance)};
}

std::vector<Chart> comparison_charts(const Comparison& comparison) {
    constexpr auto charted = std::to_array<std::string_view>(
        {"server_tick_ms.mean", "server_tick_ms.p99", "input_ack_ms.p50", "input_ack_ms.p99", "snapshot_gap_ms.p99",
         "server_cores", "loss_down", "down_kbit_per_bot", "playing"});
    std::vector<Chart> charts;
    for (const std::string_view name : charted) {
        const Metric metric = find_metric(name);
        const bool is_search = comparison.base.capacity.has_value();
        if (is_search && name == "playing") continue;
        Chart chart = is_search ? chart_against_players(metric.name, metric.unit)
                                : chart_over_time(metric.name, metric.unit, comparison.base);
        const auto line_of = is_search ? line_against_players : line_over_time;
        chart.lines = {line_of("new", metric, comparison.next), line_of("base", metric, comparison.base)};
        charts.push_back(std::move(chart));
    }
    return charts;
}

}  // namespace

Summary summarise(const Comparison& comparison) {
    const auto describe = [](const Report& report) {
        return fmt::format("{}, {}", servers_text(report), run_text(report));
    };
    Summary summary{.title = "Two load tests compared",
                    .subtitle = fmt::format("Base: {}\nNew: {}", describe(comparison.base), describe(comparison.next)),
                    .tables = {difference_table(comparison)}};
    add_notes(summary.findings, comparison);
    summary.findings.push_back(verdict_finding(comparison));
    return summary;
}

std::string comparison_html(const Comparison& comparison) {
    Summary summary = summarise(comparison);
    return page_html({.title = summary.title,
                      .subtitle = summary.subtitle,
                      .findings = summary.findings,
                      .leading_tables = summary.tables,
                      .charts = comparison_charts(comparison),
                      .tables = {group_plan_table(comparison.next)}});
}

std::string comparison_json(const Comparison& comparison) {
    using Object = nlohmann::ordered_json;
    Object json{{"worse", comparison.is_worse()},
                {"tolerance", comparison.tolerance},
                {"machine_slowdown", comparison.machine_slowdown},
                {"new_failures", comparison.new_failures},
                {"metrics", Object::array()}};
    for (const Difference& difference : comparison.differences) {
        const std::optional<Estimate>& estimate = difference.estimate;
        json["metrics"].push_back({{"metric", difference.name()},
                                   {"base", difference.base},
                                   {"new", difference.next},
                                   {"change", estimate ? estimate->value : difference.next - difference.base},
                                   {"noise", estimate ? Object(estimate->margin) : Object()},
                                   {"verdict", change_names[index_of(difference.change)]}});
    }
    return json.dump(2) + "\n";
}

std::string comparison_junit(const Comparison& comparison) {
    using enum Check::Outcome;
    JunitSuite suite{
        .name = "comparison " + comparison.next.scenario,
        .host = comparison.next.own_host,
        .started = comparison.next.started,
        .cases = {{"the new run takes its course, with no outage", comparison.new_failures.empty() ? passed : failed,
                   fmt::format("{}", fmt::join(comparison.new_failures, "; "))}},
        .output = summary_text(summarise(comparison))};
    for (const Difference& difference : comparison.differences) {
        Check::Outcome outcome = passed;
        if (difference.change == Change::worse) outcome = failed;
        if (difference.change == Change::unjudged) outcome = skipped;
        suite.cases.push_back({difference.name() + " is no worse", outcome, movement_text(difference)});
    }
    return junit_xml(suite);
}

}  // namespace farplane::bots
