#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "client/bots/json/period_json.hpp"
#include "client/bots/json/report_json.hpp"
#include "shared/config/choice.hpp"
#include "shared/config/nesting.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"

namespace farplane::bots {
namespace {

constexpr int format_of_1_0 = 1;
constexpr std::size_t max_report_bytes = std::size_t{64} << 20;
constexpr std::uint64_t latest_start_ms = std::chrono::milliseconds(std::chrono::years(100)).count();
constexpr std::uint64_t longest_slice_s = std::uint64_t{1} << 22;

TimeSeries read_series(const Json& raw) {
    const std::uint64_t seconds = read_whole(raw.at("slice_s"), longest_slice_s);
    if (!std::has_single_bit(seconds) || raw.at("slices").size() > TimeSeries::max_slices)
        throw BadInput("its time series is not valid");
    TimeSeries series{.interval = std::chrono::seconds(seconds)};
    for (const Json& slice : raw.at("slices")) series.slices.push_back(read_period(slice));
    return series;
}

void read_thresholds(const Json& json, Report& report) {
    for (const Json& entry : json) {
        Threshold threshold = parse_threshold(read_text(entry.at("threshold")));
        if (!entry.contains("file")) {
            report.thresholds.push_back(std::move(threshold));
            continue;
        }
        Check check{
            .threshold = std::move(threshold), .outcome = Check::Outcome::skipped, .file = read_text(entry.at("file"))};
        if (const Json& value = entry.at("value"); !value.is_null()) check.value = value.get<double>();
        if (const Json& passed = entry.at("passed"); !passed.is_null())
            check.outcome = passed.get<bool>() ? Check::Outcome::passed : Check::Outcome::failed;
        report.checks_of_parts.push_back(std::move(check));
    }
}

// What both formats have.
Report read_common(const Json& json) {
    const Json& raw = json.at("raw");
    Report report{.runs = json.at("runs").get<std::vector<std::uint32_t>>(),
                  .own_host = read_text(json.at("own_host")),
                  .scenario = read_text(json.at("scenario")),
                  .started = Date(std::chrono::milliseconds(read_whole(json.at("started_unix_ms"), latest_start_ms))),
                  .interrupted = json.at("interrupted").get<bool>(),
                  .total = read_period(raw.at("total")),
                  .series = read_series(raw)};
    if (report.runs.empty()) throw BadInput("it holds no run");
    for (const Json& failure : optional_at(raw, "failures")) report.failures.push_back(read_text(failure));
    for (const Json& stage : json.at("stages")) {
        const Json& raw_stage = raw.at("stages").at(report.stages.size());
        report.stages.push_back({read_text(stage.at("name")), read_whole(stage.at("count")), read_period(raw_stage),
                                 read_optional_micros(optional_at(raw_stage, "start_us"))});
    }
    read_thresholds(json.at("thresholds"), report);
    if (const Json& found = optional_at(json, "capacity"); !found.is_null()) {
        report.capacity = {.players = read_whole(found.at("players")),
                           .limit = static_cast<Limit>(config::parse_choice(read_text(found.at("limit")), limit_names)),
                           .why = read_text(found.at("why"))};
    }
    return report;
}

void read_current(const Json& json, Report& report) {
    if (const Json& why = json.at("stopped_early"); !why.is_null()) report.stopped_early = read_text(why);
    report.servers.clear();
    for (const Json& server : json.at("servers")) {
        report.servers.push_back({read_text(server.at("address")), read_text(server.at("name")),
                                  read_key(server.at("key")), read_text(server.at("mode"))});
    }
    if (report.servers.empty()) throw BadInput("it names no server");
    for (const Json& group : json.at("groups")) {
        add_group(report, {read_text(group.at("name")), read_whole(group.at("count")), read_text(group.at("play")),
                           read_text(group.at("link")), group.at("simulated_loss").get<double>(),
                           group.at("may_be_limited").get<bool>()});
    }
    if (!report.capacity) return;
    report.capacity->at_capacity = read_period(json.at("raw").at("capacity"));
    if (const Json& found = json.at("bottleneck"); !found.is_null()) {
        const std::size_t resource = config::parse_choice(read_text(found.at("resource")), resource_names);
        report.capacity->bottleneck = Bottleneck{static_cast<Resource>(resource), read_text(found.at("evidence")),
                                                 read_whole(found.at("playing"))};
    }
}

// 1.0 did not have the server's own count of its snapshots. Taking every missing one as sent gives the server the
// benefit of the doubt, and still shows one that was frozen or gone.
void estimate_snapshots_sent(Period& period) {
    Counts& counts = period.measured.counts;
    counts.snapshots_sent = counts.snapshots + counts.snapshots_missing;
    counts.snapshots_due_us = counts.playing_us;
}

// Nor did it record its groups, so any loss may have been simulated.
void read_from_1_0(const Json& json, Report& report) {
    report.servers = {
        {read_text(json.at("server")), read_text(json.at("server_name")), read_key(optional_at(json, "server_key"))}};
    report.groups = {{.name = "all", .count = report.total.measured.counts.joined, .loss = 1, .may_be_limited = true}};
    report.total.measured.refusals = read_disconnects(json.at("refusals"));
    report.total.measured.drops = read_disconnects(json.at("drops"));

    if (!json.contains("snapshots_sent")) {
        estimate_snapshots_sent(report.total);
        for (Period& slice : report.series.slices) estimate_snapshots_sent(slice);
        for (StageReport& stage : report.stages) estimate_snapshots_sent(stage.period);
    }
    Duration start{};
    for (StageReport& stage : report.stages) {
        if (!report.capacity) {
            stage.start = std::exchange(start, start + stage.period.length);
        } else if (stage.period.measured.counts.down_bytes == read_whole(json.at("capacity").at("down_bytes"))) {
            report.capacity->at_capacity = stage.period;
        }
    }
}

// A report does not repeat the figures for its only group or server.
void fill_in_parts(Period& period, const Report& report) {
    if (report.groups.size() == 1) period.by_group = {{report.groups.front().name, period.measured}};
    if (!report.is_fleet()) period.by_server = {period.measured};
    period.by_server.resize(report.servers.size());
}

Report read_report(const Json& json) {
    const Json& format = json.at("format");
    if (format != report_format && format != format_of_1_0)
        throw BadInput("it is from another version of farplane-bots");
    Report report = read_common(json);
    if (format == format_of_1_0) {
        read_from_1_0(json, report);
    } else {
        read_current(json, report);
    }
    fill_in_parts(report.total, report);
    if (report.capacity) fill_in_parts(report.capacity->at_capacity, report);
    for (StageReport& stage : report.stages) {
        fill_in_parts(stage.period, report);
        stage.period.by_server.clear();
    }
    return report;
}

}  // namespace

Report load_report(const std::filesystem::path& file) {
    const std::string text = read_text_file(file, max_report_bytes);
    try {
        config::check_json_nesting(text);
        return read_report(Json::parse(text));
    } catch (const Json::exception& error) {
        throw BadInput(fmt::format("{}: not a report from farplane-bots --json: {}", file.string(), error.what()));
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}: cannot read: {}", file.string(), error.what()));
    }
}

}  // namespace farplane::bots
