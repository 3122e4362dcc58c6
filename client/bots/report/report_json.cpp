#include "client/bots/report/report_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <bit>

#include "client/bots/measure/disconnects.hpp"
#include "client/bots/report/verdict.hpp"
#include "shared/config/nesting.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "shared/system/version.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::bots {
namespace {

using Json = nlohmann::ordered_json;
using Micros = Histogram::Micros;

constexpr int report_format = 1;
constexpr std::size_t max_report_bytes = std::size_t{64} << 20;
constexpr std::uint64_t largest_count = std::uint64_t{1} << 53;  // that every JSON reader holds exactly
constexpr std::uint64_t latest_start_ms = std::chrono::milliseconds(std::chrono::years(100)).count();
constexpr std::uint64_t longest_run_us = Micros(std::chrono::years(10)).count();
constexpr std::uint64_t longest_slice_s = std::uint64_t{1} << 22;

double seconds_of(Duration duration) { return std::chrono::duration<double>(duration).count(); }
Json number_or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json disconnects_json(const DisconnectsByCause& disconnects, std::string_view own_host) {
    Json json = Json::object();
    for (const auto& [cause, counted] : disconnects) {
        json[cause] = {{"count", counted.count}, {"why", counted.why}, {"cure", cure_for(cause, own_host)}};
    }
    return json;
}

void add_figures(Json& json, const Period& period) {
    json["duration_s"] = seconds_of(period.length);
    json["overloaded"] = period.overloaded;
    for (const CountField& field : count_fields()) json[field.name] = period.measured.counts.*field.member;
    for (const Metric& metric : derived_metrics()) json[metric.name] = number_or_null(metric.value(period));
    for (const DelayField& field : delay_fields()) {
        Json& delays = json[field.name];
        for (const char* statistic : {"p50", "p95", "p99", "max"}) {
            delays[statistic] = number_or_null(value_of(fmt::format("{}.{}", field.name, statistic), period));
        }
        delays["count"] = (period.measured.*field.member).count();
    }
}

Json raw_json(const Period& period) {
    Json json{{"length_us", period.length / Micros(1)}, {"overloaded", period.overloaded}};
    for (const CountField& field : count_fields()) json[field.name] = period.measured.counts.*field.member;
    for (const DelayField& field : delay_fields()) {
        Json& bins = json[field.name] = Json::array();
        for (const auto& [value, count] : (period.measured.*field.member).bins())
            bins.push_back({value.count(), count});
    }
    return json;
}

Json raw_json(const Report& report) {
    Json json{{"failures", report.failures},
              {"total", raw_json(report.total)},
              {"stages", Json::array()},
              {"slice_s", report.series.interval / std::chrono::seconds(1)},
              {"slices", Json::array()}};
    for (const StageReport& stage : report.stages) json["stages"].push_back(raw_json(stage.period));
    for (const Period& slice : report.series.slices) json["slices"].push_back(raw_json(slice));
    return json;
}

void add_verdicts(Json& json, const Report& report) {
    const Verdict verdict = verdict_of(report);
    json["passed"] = verdict.passed();
    json["failures"] = verdict.failures;
    json["thresholds"] = Json::array();
    for (const Threshold& threshold : report.thresholds) {
        json["thresholds"].push_back({{"threshold", threshold.text},
                                      {"value", number_or_null(threshold.metric.value(report.judged()))},
                                      {"passed", threshold.holds(report.judged())}});
    }
    if (!report.capacity) return;
    const Capacity& capacity = *report.capacity;
    Json found{{"players", capacity.players}, {"limit", limit_names[index_of(capacity.limit)]}, {"why", capacity.why}};
    add_figures(found, capacity.at_capacity);
    json["capacity"] = std::move(found);
}

// One key to a line: indenting the histograms would bury the figures.
std::string dump(const Json& json) {
    std::string text;
    for (const auto& [key, value] : json.items()) {
        text += fmt::format("{}\n  \"{}\": {}", text.empty() ? '{' : ',', key, value.dump());
    }
    return text + "\n}\n";
}

std::uint64_t read_whole(const Json& json, std::uint64_t most) {
    if (!json.is_number_unsigned() || json.get<std::uint64_t>() > most)
        throw BadInput("a number in it is out of range");
    return json.get<std::uint64_t>();
}

std::string read_text(const Json& json) { return printable(json.get<std::string>()); }

// 1.0 did not have the server's own count of its snapshots. Taking every missing one as sent gives the server the
// benefit of the doubt, and still shows one that was frozen or gone.
Counts read_counts(const Json& json) {
    const bool is_from_1_0 = !json.contains("snapshots_sent");
    Counts counts;
    for (const CountField& field : count_fields()) {
        const bool is_new = field.member == &Counts::snapshots_sent || field.member == &Counts::snapshots_due_us;
        if (is_from_1_0 && is_new) continue;
        if (field.member == &Counts::light_playing_us && !json.contains(field.name)) continue;
        counts.*field.member = read_whole(json.at(field.name), largest_count);
    }
    if (is_from_1_0) {
        counts.snapshots_sent = counts.snapshots + counts.snapshots_missing;
        counts.snapshots_due_us = counts.playing_us;
    }
    return counts;
}

Period read_period(const Json& json) {
    Period period{.length = Micros(read_whole(json.at("length_us"), longest_run_us)),
                  .overloaded = json.at("overloaded").get<bool>()};
    period.measured.counts = read_counts(json);
    for (const DelayField& field : delay_fields()) {
        for (const Json& bin : json.at(field.name)) {
            const Micros value(read_whole(bin.at(0), Histogram::longest.count()));
            (period.measured.*field.member).add(value, read_whole(bin.at(1), largest_count));
        }
    }
    return period;
}

DisconnectsByCause read_disconnects(const Json& json) {
    DisconnectsByCause disconnects;
    for (const auto& [cause, counted] : json.items()) {
        disconnects[printable(cause)] = {read_whole(counted.at("count"), largest_count), read_text(counted.at("why"))};
    }
    return disconnects;
}

TimeSeries read_series(const Json& raw) {
    const std::uint64_t seconds = read_whole(raw.at("slice_s"), longest_slice_s);
    if (!std::has_single_bit(seconds) || raw.at("slices").size() > TimeSeries::max_slices)
        throw BadInput("its time series is not valid");
    TimeSeries series{.interval = std::chrono::seconds(seconds)};
    for (const Json& slice : raw.at("slices")) series.slices.push_back(read_period(slice));
    return series;
}

Report read_report(const Json& json) {
    if (json.at("format") != report_format) throw BadInput("it is from another version of farplane-bots");
    if (json.contains("capacity")) throw BadInput("it is from a capacity search, whose steps were its own");
    const Json& raw = json.at("raw");
    Report report{.runs = json.at("runs").get<std::vector<std::uint32_t>>(),
                  .server = read_text(json.at("server")),
                  .server_name = read_text(json.at("server_name")),
                  .own_host = read_text(json.at("own_host")),
                  .scenario = read_text(json.at("scenario")),
                  .started = Date(std::chrono::milliseconds(read_whole(json.at("started_unix_ms"), latest_start_ms))),
                  .interrupted = json.at("interrupted").get<bool>(),
                  .total = read_period(raw.at("total")),
                  .series = read_series(raw)};
    if (report.runs.empty()) throw BadInput("it holds no run");
    if (const Json key = json.value("server_key", Json()); !key.is_null())
        report.server_key = net::parse_public_key(read_text(key));
    for (const Json& failure : raw.value("failures", Json::array())) report.failures.push_back(read_text(failure));
    report.total.measured.refusals = read_disconnects(json.at("refusals"));
    report.total.measured.drops = read_disconnects(json.at("drops"));
    for (const Json& stage : json.at("stages")) {
        report.stages.push_back({read_text(stage.at("name")), read_whole(stage.at("count"), largest_count),
                                 read_period(raw.at("stages").at(report.stages.size()))});
    }
    for (const Json& verdict : json.at("thresholds")) {
        report.thresholds.push_back(parse_threshold(read_text(verdict.at("threshold"))));
    }
    return report;
}

}  // namespace

std::string report_json(const Report& report) {
    Json json{{"format", report_format},
              {"version", program_version()},
              {"runs", report.runs},
              {"server", report.server},
              {"server_name", report.server_name},
              {"server_key", report.server_key ? Json(net::to_string(*report.server_key)) : Json()},
              {"own_host", report.own_host},
              {"scenario", report.scenario},
              {"started_unix_ms", report.started.time_since_epoch().count()},
              {"interrupted", report.interrupted}};
    add_verdicts(json, report);
    add_figures(json, report.total);
    json["from_full_bots_only"] = Json::array();
    for (const Metric& metric : derived_metrics()) {
        if (metric.of_full_bots) json["from_full_bots_only"].push_back(metric.name);
    }
    json["refusals"] = disconnects_json(report.total.measured.refusals, report.own_host);
    json["drops"] = disconnects_json(report.total.measured.drops, report.own_host);
    json["stages"] = Json::array();
    for (const StageReport& stage : report.stages) {
        Json figures{{"name", stage.name}, {"count", stage.count}};
        add_figures(figures, stage.period);
        json["stages"].push_back(std::move(figures));
    }
    json["raw"] = raw_json(report);
    return dump(json);
}

Report load_report(const std::filesystem::path& file) {
    const std::string text = read_text_file(file, max_report_bytes);
    try {
        config::check_json_nesting(text);
        return read_report(Json::parse(text));
    } catch (const Json::exception& error) {
        throw BadInput(fmt::format("{}: not a report from farplane-bots --json: {}", file.string(), error.what()));
    } catch (const BadInput& error) {
        throw BadInput(fmt::format("{}: cannot merge: {}", file.string(), error.what()));
    }
}

}  // namespace farplane::bots
