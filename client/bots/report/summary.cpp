#include "client/bots/report/summary.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "client/bots/measure/disconnects.hpp"
#include "client/bots/report/verdict.hpp"
#include "shared/config/quantity.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

bool is_watched(const Period& period) { return period.measured.server.watched_us > 0; }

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
    if (report.is_fleet()) table.push_back({"moves", text_of("moves", report.total)});
    const bool has_light = period.measured.counts.light_playing_us > 0;
    for (const Metric& metric : derived_metrics()) {
        if (metric.source == MetricSource::server && !is_watched(period)) continue;
        const char* const note = has_light && metric.source == MetricSource::full_bots ? " (full bots only)" : "";
        table.push_back({metric.name + note, text_of(metric.name, period)});
    }
    return table;
}

Table tick_stage_table(const Period& period) {
    const auto& stages = period.measured.server.tick_stage_us;
    std::vector<std::pair<std::uint64_t, std::string>> by_cost;
    std::uint64_t all = 0;
    for (const auto& [name, micros] : stages) {
        by_cost.emplace_back(micros, name);
        all += micros;
    }
    std::ranges::sort(by_cost, std::greater());

    Table table{{"Server's tick", "Mean", "Share"}};
    for (const auto& [micros, name] : by_cost) {
        const Metric metric = tick_stage_metric(name);
        const double share = static_cast<double>(micros) / static_cast<double>(std::max<std::uint64_t>(all, 1));
        table.push_back(
            {name, format_value(metric.value(period), metric.unit), format_value(share, MetricUnit::share)});
    }
    return table;
}

// A table with a row for each group, stage or server: some cells of its own, and then the same metrics for each.
class Breakdown {
public:
    struct Column {
        const char* heading;
        const char* metric;
    };

    Breakdown(std::vector<std::string> headings, std::vector<Column> columns, bool adds_server_load)
        : table_{std::move(headings)}, columns_(std::move(columns)) {
        if (adds_server_load) columns_.push_back({"Server's load", "server_load"});
        for (const Column& column : columns_) table_.front().emplace_back(column.heading);
    }

    void add(std::vector<std::string> cells, const Period& period) {
        for (const Column& column : columns_) cells.push_back(text_of(column.metric, period));
        table_.push_back(std::move(cells));
    }

    [[nodiscard]] const Table& table() const { return table_; }

private:
    Table table_;
    std::vector<Column> columns_;
};

Table stage_table(const Report& report) {
    Breakdown stages({report.capacity ? "Trial" : "Stage", "Bots", "Length"},
                     {{"Input p99", "input_ack_ms.p99"},
                      {"Gap p99", "snapshot_gap_ms.p99"},
                      {"Tick p99", "server_tick_ms.p99"},
                      {"Late p99", "generator_late_ms.p99"},
                      {"Mbit/s down", "down_mbit"}},
                     is_watched(report.total));
    for (const StageReport& stage : report.stages)
        stages.add({stage.name, std::to_string(stage.count), in_seconds(stage.period.length)}, stage.period);
    return stages.table();
}

Table group_table(const Report& report) {
    Breakdown groups({"Group"},
                     {{"Playing", "playing"},
                      {"Dropped", "dropped"},
                      {"Input p50", "input_ack_ms.p50"},
                      {"Input p95", "input_ack_ms.p95"},
                      {"Gap p99", "snapshot_gap_ms.p99"},
                      {"Loss down", "loss_down"},
                      {"kbit/s each", "down_kbit_per_bot"}},
                     false);
    for (const GroupReport& group : report.groups) groups.add({group.name}, report.judged().of_group(group.name));
    return groups.table();
}

Table server_table(const Report& report) {
    Breakdown servers({"Server", "Address"},
                      {{"Playing", "playing"},
                       {"Dropped", "dropped"},
                       {"Input p99", "input_ack_ms.p99"},
                       {"Tick p99", "server_tick_ms.p99"},
                       {"Stalled", "server_stall_rate"},
                       {"Mbit/s down", "down_mbit"}},
                      is_watched(report.total));
    for (std::size_t i = 0; i < report.servers.size(); ++i)
        servers.add({report.servers[i].name, report.servers[i].address}, report.judged().of_server(i));
    servers.add({"All", ""}, report.judged());
    return servers.table();
}

Finding finding(bool is_good, std::string text) {
    return {is_good ? Finding::Tone::good : Finding::Tone::bad, std::move(text)};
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
        findings.push_back(finding(false, "Capacity: no load held."));
    } else {
        findings.push_back(
            finding(completed,
                    fmt::format("Capacity: {}{} players. The {} {} Mbit/s out and {} Mbit/s in for them.",
                                is_exact ? "" : "at least ", capacity.players,
                                report.is_fleet() ? "servers need" : "server needs",
                                text_of("down_mbit", capacity.at_capacity), text_of("up_mbit", capacity.at_capacity))));
    }
    findings.push_back(finding(completed && capacity.limit != Limit::generator, limit_text(report)));
}

// A threshold that held in several of a merged report's files takes one line.
void add_checks(std::vector<Finding>& findings, const Report& report) {
    std::map<std::string, std::vector<Check>> held_in_parts;
    for (const Check& check : checks_of(report)) {
        const bool passed = check.outcome == Check::Outcome::passed;
        if (check.outcome == Check::Outcome::skipped) {
            if (!report.capacity)
                findings.push_back(
                    {Finding::Tone::neutral, fmt::format("Skipped {}: {}", check.name(), check.value_text())});
        } else if (passed && !check.file.empty()) {
            held_in_parts[check.threshold.text].push_back(check);
        } else {
            findings.push_back(finding(
                passed, fmt::format("{} {}: {}", passed ? "Passed" : "FAILED", check.name(), check.value_text())));
        }
    }
    for (const auto& [text, checks] : held_in_parts) {
        const std::string where = checks.size() == 1 ? checks.front().file : fmt::format("{} files", checks.size());
        findings.push_back(finding(true, fmt::format("Passed {} in {}", text, where)));
    }
}

void add_bottleneck(std::vector<Finding>& findings, const Report& report) {
    const std::optional<Bottleneck> found = bottleneck_of(report);
    if (!found) {
        if (!is_watched(report.judged()) || !run_failures(report).empty()) return;
        findings.push_back(
            {Finding::Tone::neutral, fmt::format("Neither CPU nor bandwidth ran short. The server's load was {}.",
                                                 text_of("server_load", report.judged()))});
        return;
    }
    std::string text = fmt::format("First limit reached: {}", title_of(found->resource));
    if (found->server) text += fmt::format(", at {}", report.servers.at(*found->server).address);
    if (found->at) text += fmt::format(", {} into the run", in_seconds(*found->at));
    text += fmt::format(", with {} playing: {}.", found->playing, found->evidence);
    findings.push_back({Finding::Tone::neutral, text});
}

std::vector<Finding> findings_of(const Report& report) {
    std::vector<Finding> findings;
    const auto add_disconnects = [&](std::string_view what, const DisconnectsByCause& disconnects) {
        for (const auto& entry : disconnects) {
            findings.push_back(finding(false, fmt::format("{} {} ({}): {}.", entry.second.count, what, entry.first,
                                                          explain(entry, report.own_host))));
        }
    };
    if (!report.capacity) add_disconnects("refused", report.total.measured.refusals);
    if (const std::uint64_t waiting = report.total.measured.counts.unfinished_joins; waiting > 0) {
        findings.push_back(finding(false, fmt::format("{} were still waiting to get in at the end.", waiting)));
    }
    add_disconnects("dropped", report.total.measured.drops);
    if (report.total.overloaded && !report.capacity) {
        findings.push_back(finding(false,
                                   "The generator was overloaded, so these figures say little about the server. Use "
                                   "fewer bots, or give it more cores or a machine of its own."));
    }
    add_checks(findings, report);
    for (const std::string& failure : run_failures(report))
        findings.push_back(finding(false, fmt::format("FAILED: {}.", failure)));
    add_bottleneck(findings, report);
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
    Summary summary{.title = servers_text(report),
                    .subtitle = run_text(report),
                    .tables = {delay_table(report.judged()), figure_table(report)},
                    .findings = findings_of(report)};
    if (report.runs.size() > 1) summary.subtitle += fmt::format(", from {} generators", report.runs.size());
    if (report.capacity)
        summary.subtitle += ". The tables are of the highest load that held, but for that of the trials";
    if (!report.judged().measured.server.tick_stage_us.empty())
        summary.tables.push_back(tick_stage_table(report.judged()));
    if (report.groups.size() > 1) summary.tables.push_back(group_table(report));
    if (report.is_fleet()) summary.tables.push_back(server_table(report));
    if (report.stages.size() > 1) summary.tables.push_back(stage_table(report));
    return summary;
}

Table group_plan_table(const Report& report) {
    const auto or_unknown = [](const std::string& text) { return text.empty() ? "not recorded" : text; };
    Table table{{"Group", "Share", "Play", "Link"}};
    for (const GroupReport& group : report.groups) {
        const double share = share_of_bots(report.groups, {.included = {folded(group.name)}});
        table.push_back(
            {group.name, fmt::format("{:.0f}%", 100 * share), or_unknown(group.play), or_unknown(group.link)});
    }
    return table;
}

std::string run_text(const Report& report) {
    return fmt::format("{}, {} from {:%Y-%m-%d %H:%M:%S} UTC", report.scenario, in_seconds(report.total.length),
                       fmt::gmtime(std::chrono::system_clock::to_time_t(report.started)));
}

std::string servers_text(const Report& report) {
    if (report.is_fleet()) return fmt::format("{} servers", report.servers.size());
    return fmt::format("{} ({})", report.servers.front().name, report.servers.front().address);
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
