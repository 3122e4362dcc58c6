#include "client/bots/json/report_json.hpp"

#include <fmt/format.h>

#include "client/bots/json/period_json.hpp"
#include "client/bots/measure/disconnects.hpp"
#include "client/bots/report/verdict.hpp"
#include "shared/system/version.hpp"

namespace farplane::bots {
namespace {

double seconds_of(Duration duration) { return std::chrono::duration<double>(duration).count(); }
Json number_or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json disconnects_json(const DisconnectsByCause& disconnects, std::string_view own_host) {
    Json json = Json::object();
    for (const auto& [cause, counted] : disconnects) {
        json[cause] = {{"count", counted.count}, {"why", counted.why}, {"cure", cure_for(cause, own_host)}};
    }
    return json;
}

Json with_figures(Json json, const Period& period) {
    json["duration_s"] = seconds_of(period.length);
    json["overloaded"] = period.overloaded;
    for (const CountField& field : count_fields()) json[field.name] = period.measured.counts.*field.member;
    for (const Metric& metric : derived_metrics()) json[metric.name] = number_or_null(metric.value(period));
    for (const DelayField& field : delay_fields()) {
        Json& delays = json[field.name];
        for (const char* statistic : {"p50", "p95", "p99", "max", "mean"}) {
            delays[statistic] = number_or_null(value_of(fmt::format("{}.{}", field.name, statistic), period));
        }
        delays["count"] = (period.measured.*field.member).count();
    }
    for (const auto& [stage, micros] : period.measured.server.tick_stage_us)
        json["server_tick_stage_ms"][stage] = number_or_null(tick_stage_metric(stage).value(period));
    return json;
}

// The only group or server has all that was measured, so it is not written twice.
Json compact_raw_json(Period period, const Report& report) {
    if (report.groups.size() == 1) period.by_group.clear();
    if (!report.is_fleet()) period.by_server.clear();
    return raw_json(period);
}

Json raw_json_of(const Report& report) {
    Json json{{"failures", report.failures},
              {"total", compact_raw_json(report.total, report)},
              {"stages", Json::array()},
              {"slice_s", report.series.interval / std::chrono::seconds(1)},
              {"slices", Json::array()}};
    if (report.capacity) json["capacity"] = compact_raw_json(report.capacity->at_capacity, report);
    for (const StageReport& stage : report.stages) {
        Json raw = compact_raw_json(stage.period, report);
        raw["start_us"] = micros_json(stage.start);
        json["stages"].push_back(std::move(raw));
    }
    for (const Period& slice : report.series.slices) json["slices"].push_back(raw_json(slice));
    return json;
}

Json bottleneck_json(const std::optional<Bottleneck>& found) {
    if (!found) return {};
    return {{"resource", resource_names[index_of(found->resource)]},
            {"evidence", found->evidence},
            {"playing", found->playing},
            {"at_s", found->at ? Json(seconds_of(*found->at)) : Json()},
            {"server", found->server ? Json(*found->server) : Json()}};
}

Json check_json(const Check& check) {
    const bool was_judged = check.outcome != Check::Outcome::skipped;
    Json json{{"threshold", check.threshold.text},
              {"value", number_or_null(check.value)},
              {"passed", was_judged ? Json(check.outcome == Check::Outcome::passed) : Json()}};
    if (!check.file.empty()) json["file"] = check.file;
    return json;
}

void add_verdicts(Json& json, const Report& report) {
    const Verdict verdict = verdict_of(report);
    json["passed"] = verdict.passed();
    json["failures"] = verdict.failures;
    json["thresholds"] = Json::array();
    for (const Check& check : checks_of(report)) json["thresholds"].push_back(check_json(check));
    json["bottleneck"] = bottleneck_json(bottleneck_of(report));
    if (!report.capacity) return;
    const Capacity& capacity = *report.capacity;
    json["capacity"] = with_figures(
        {{"players", capacity.players}, {"limit", limit_names[index_of(capacity.limit)]}, {"why", capacity.why}},
        capacity.at_capacity);
}

Json stage_json(const StageReport& stage, const Report& report) {
    Json json = with_figures({{"name", stage.name}, {"count", stage.count}}, stage.period);
    json["groups"] = Json::array();
    for (const GroupReport& group : report.groups) {
        if (stage.period.by_group.contains(group.name))
            json["groups"].push_back(with_figures({{"name", group.name}}, stage.period.of_group(group.name)));
    }
    return json;
}

void add_parts(Json& json, const Report& report) {
    for (const char* key : {"groups", "servers", "stages"}) json[key] = Json::array();
    for (const GroupReport& group : report.groups) {
        const Json plan{{"name", group.name}, {"count", group.count},         {"play", group.play},
                        {"link", group.link}, {"simulated_loss", group.loss}, {"may_be_limited", group.may_be_limited}};
        json["groups"].push_back(with_figures(plan, report.judged().of_group(group.name)));
    }
    for (std::size_t i = 0; i < report.servers.size(); ++i) {
        const ServerReport& server = report.servers[i];
        const Json identity{
            {"address", server.address}, {"name", server.name}, {"key", key_json(server.key)}, {"mode", server.mode}};
        json["servers"].push_back(with_figures(identity, report.judged().of_server(i)));
    }
    for (const StageReport& stage : report.stages) json["stages"].push_back(stage_json(stage, report));
}

// One key to a line: indenting the histograms would bury the figures.
std::string dump(const Json& json) {
    std::string text;
    for (const auto& [key, value] : json.items()) {
        text += fmt::format("{}\n  \"{}\": {}", text.empty() ? '{' : ',', key, value.dump());
    }
    return text + "\n}\n";
}

}  // namespace

std::string report_json(const Report& report) {
    const ServerReport& first = report.servers.front();
    Json json{{"format", report_format},
              {"version", program_version()},
              {"runs", report.runs},
              {"server", first.address},
              {"server_name", first.name},
              {"server_key", key_json(first.key)},
              {"own_host", report.own_host},
              {"scenario", report.scenario},
              {"started_unix_ms", report.started.time_since_epoch().count()},
              {"interrupted", report.interrupted},
              {"stopped_early", report.stopped_early.empty() ? Json() : Json(report.stopped_early)}};
    add_verdicts(json, report);
    json = with_figures(std::move(json), report.total);
    json["from_full_bots_only"] = Json::array();
    for (const Metric& metric : derived_metrics()) {
        if (metric.source == MetricSource::full_bots) json["from_full_bots_only"].push_back(metric.name);
    }
    json["refusals"] = disconnects_json(report.total.measured.refusals, report.own_host);
    json["drops"] = disconnects_json(report.total.measured.drops, report.own_host);
    add_parts(json, report);
    json["raw"] = raw_json_of(report);
    return dump(json);
}

}  // namespace farplane::bots
