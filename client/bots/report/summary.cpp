#include "client/bots/report/summary.hpp"

#include <fmt/chrono.h>

#include <algorithm>

#include "client/bots/measure/disconnects.hpp"
#include "client/bots/report/verdict.hpp"
#include "shared/config/quantity.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

Table delay_table(const Period& period) {
    Table table{{"Delay", "p50", "p95", "p99", "max"}};
    for (const DelayField& field : delay_fields()) {
        if ((period.measured.*field.member).count() == 0) continue;
        std::vector<std::string> row{std::string(field.name)};
        for (const std::string& statistic : std::span(table.front()).subspan(1)) {
            row.push_back(text_of(fmt::format("{}.{}", field.name, statistic), period));
        }
        table.push_back(std::move(row));
    }
    return table;
}

Table figure_table(const Report& report) {
    const Period& period = report.judged();
    Table table{{"Metric", "Value"}};
    // A search measures each load after its bots have joined.
    if (!report.capacity) {
        for (const char* name : {"joined", "refused"}) table.push_back({name, text_of(name, period)});
    }
    for (const char* name : {"dropped", "reconnects", "kills"}) table.push_back({name, text_of(name, period)});
    const bool has_light = period.measured.counts.light_playing_us > 0;
    for (const Metric& metric : derived_metrics()) {
        const char* const note = has_light && metric.of_full_bots ? " (full bots only)" : "";
        table.push_back({metric.name + note, text_of(metric.name, period)});
    }
    return table;
}

Table stage_table(const std::vector<StageReport>& stages) {
    Table table{{"Stage", "Bots", "Length", "Input p99", "Gap p99", "Tick p99", "Late p99", "Mbit/s down"}};
    for (const auto& [name, count, period] : stages) {
        table.push_back({name, std::to_string(count), in_seconds(period.length)});
        for (const char* metric :
             {"input_ack_ms.p99", "snapshot_gap_ms.p99", "server_tick_ms.p99", "generator_late_ms.p99", "down_mbit"}) {
            table.back().push_back(text_of(metric, period));
        }
    }
    return table;
}

std::string limit_text(const Report& report) {
    const Capacity& capacity = *report.capacity;
    if (!run_failures(report).empty()) return "The search did not run its course, so this is not the server's limit.";
    switch (capacity.limit) {
    case Limit::configured: return fmt::format("That is a configured limit, not the machine's: {}.", capacity.why);
    case Limit::overload: return fmt::format("The limit is overload: {}.", capacity.why);
    case Limit::generator: return fmt::format("The limit is the generator's, not the server's: {}.", capacity.why);
    case Limit::none: break;
    }
    return "Nothing broke before the search ended. --count sets how high it goes.";
}

void add_capacity(std::vector<Finding>& findings, const Report& report) {
    const Capacity& capacity = *report.capacity;
    const bool completed = run_failures(report).empty();
    const bool is_exact = completed && (capacity.limit == Limit::overload || capacity.limit == Limit::configured);
    if (capacity.players == 0) {
        findings.push_back({false, "Capacity: no load held."});
    } else {
        findings.push_back(
            {completed,
             fmt::format("Capacity: {}{} players. The server needs {} Mbit/s out and {} Mbit/s in for them.",
                         is_exact ? "" : "at least ", capacity.players, text_of("down_mbit", capacity.at_capacity),
                         text_of("up_mbit", capacity.at_capacity))});
    }
    findings.push_back({completed && capacity.limit != Limit::generator, limit_text(report)});
}

std::vector<Finding> findings_of(const Report& report) {
    std::vector<Finding> findings;
    const auto add_disconnects = [&](std::string_view what, const DisconnectsByCause& disconnects) {
        for (const auto& entry : disconnects) {
            findings.push_back({false, fmt::format("{} {} ({}): {}.", entry.second.count, what, entry.first,
                                                   explain(entry, report.own_host))});
        }
    };
    if (!report.capacity) add_disconnects("refused", report.total.measured.refusals);
    if (const std::uint64_t waiting = report.total.measured.counts.unfinished_joins; waiting > 0) {
        findings.push_back({false, fmt::format("{} were still waiting to get in at the end.", waiting)});
    }
    add_disconnects("dropped", report.total.measured.drops);
    if (report.total.overloaded && !report.capacity) {
        findings.push_back({false,
                            "The generator was overloaded, so these figures say little about the server. Use fewer "
                            "bots, or give it more cores or a machine of its own."});
    }
    const bool no_load_held = report.capacity && report.capacity->players == 0;
    for (const Threshold& threshold : report.thresholds) {
        if (no_load_held) break;  // There are then no figures to test.
        const bool holds = threshold.holds(report.judged());
        findings.push_back({holds, fmt::format("{} {}: {}", holds ? "Passed" : "FAILED", threshold.text,
                                               text_of(threshold.metric.name, report.judged()))});
    }
    for (const std::string& failure : run_failures(report))
        findings.push_back({false, fmt::format("FAILED: {}.", failure)});
    if (report.capacity) add_capacity(findings, report);
    return findings;
}

std::string table_text(const Table& table) {
    std::vector<std::size_t> widths(table.front().size());
    for (const auto& row : table) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], code_points(row[i]).size());
    }
    std::string text;
    for (const auto& row : table) {
        text += fmt::format("  {:<{}}", row[0], widths[0]);
        for (std::size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
        text += '\n';
    }
    return text;
}

}  // namespace

std::string in_seconds(Duration duration) {
    return config::format_duration(std::chrono::round<std::chrono::seconds>(duration));
}

Summary summarise(const Report& report) {
    Summary summary{.title = fmt::format("{} ({})", report.server_name, report.server),
                    .subtitle = fmt::format("{}, {} from {:%Y-%m-%d %H:%M:%S} UTC", report.scenario,
                                            in_seconds(report.total.length),
                                            fmt::gmtime(std::chrono::system_clock::to_time_t(report.started))),
                    .tables = {delay_table(report.judged()), figure_table(report)},
                    .findings = findings_of(report)};
    if (report.runs.size() > 1) summary.subtitle += fmt::format(", from {} generators", report.runs.size());
    if (report.capacity) summary.subtitle += ". The first two tables are of the highest load that held";
    if (report.stages.size() > 1) summary.tables.push_back(stage_table(report.stages));
    return summary;
}

std::string summary_text(const Summary& summary) {
    std::string text = fmt::format("\n{}\n{}\n", summary.title, summary.subtitle);
    for (const Table& table : summary.tables) text += "\n" + table_text(table);
    if (!summary.findings.empty()) text += '\n';
    for (const Finding& finding : summary.findings) text += finding.text + "\n";
    return text;
}

std::string progress_text(Duration elapsed, std::size_t playing, std::size_t wanted, const Period& latest,
                          const Counts& so_far) {
    const auto milliseconds = [&](std::string_view metric) {
        const std::optional<double> value = value_of(metric, latest);
        return value ? fmt::format("{:.1f}", *value) : "-";
    };
    std::string text =
        fmt::format("{:>6}  {}/{} bots  p99 ms: input {} tick {}  {} Mbit/s", in_seconds(elapsed), playing, wanted,
                    milliseconds("input_ack_ms.p99"), milliseconds("server_tick_ms.p99"), text_of("down_mbit", latest));
    if (so_far.refused > 0) text += fmt::format("  {} refused", so_far.refused);
    if (so_far.dropped > 0) text += fmt::format("  {} dropped", so_far.dropped);
    if (is_overloaded(latest.measured)) text += "  LATE";
    return text;
}

}  // namespace farplane::bots
