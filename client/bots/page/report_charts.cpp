#include "client/bots/page/report_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace farplane::bots {
namespace {

// The metrics of one chart, which have one unit.
struct Topic {
    struct Series {
        std::string label;
        Metric metric;
    };

    std::string title;
    std::vector<Series> series;
};

double in_chart_seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

std::string title_with_unit(const std::string& title, MetricUnit unit) {
    return unit == MetricUnit::milliseconds ? title + ", ms" : title;
}

std::vector<Chart::Span> spans_of(const Report& report, const NameFilter& filter) {
    std::vector<Chart::Span> spans;
    for (const StageReport& stage : report.stages) {
        if (!stage.start || stage.period.length == Duration::zero() || !filter.takes(stage.name)) continue;
        spans.push_back({report.capacity ? std::to_string(stage.count) : stage.name, in_chart_seconds(*stage.start),
                         in_chart_seconds(*stage.start + stage.period.length)});
    }
    return spans;
}

std::string_view stem_of(const Metric& metric) {
    return std::string_view(metric.name).substr(0, metric.name.find('.'));
}

// A line of counts is of each slice alone, so a threshold on the run's total has no place on it.
std::vector<Chart::Level> levels_of(const Topic& topic, const Report& report) {
    std::vector<Chart::Level> levels;
    for (const Threshold& threshold : report.thresholds) {
        const auto name_of = [](const Topic::Series& series) -> const std::string& { return series.metric.name; };
        const auto drawn = std::ranges::find(topic.series, threshold.metric.name, name_of);
        if (threshold.metric.kind == MetricKind::total || drawn == topic.series.end()) continue;

        // The chart's title says what a delay is of, so its label needs only the statistic.
        const std::size_t dot = threshold.metric.name.find('.');
        Chart::Level level{threshold.text.substr(dot == std::string::npos ? 0 : dot + 1), threshold.limit,
                           static_cast<std::size_t>(drawn - topic.series.begin())};
        if (!threshold.selector.stages.takes_all()) {
            level.spans = spans_of(report, threshold.selector.stages);
            if (level.spans.empty()) continue;
        }
        levels.push_back(std::move(level));
    }
    return levels;
}

Topic topic_of(std::string title, std::initializer_list<std::pair<const char*, const char*>> labelled_metrics) {
    Topic topic{std::move(title)};
    for (const auto& [label, name] : labelled_metrics) topic.series.push_back({label, find_metric(name)});
    return topic;
}

// One that has a threshold is drawn too, so that the threshold's line has a line to be read against.
Topic delay_topic(const DelayField& field, const Report& report) {
    Topic topic{std::string(field.title)};
    const auto add = [&](const std::string& statistic) {
        if (std::ranges::count(topic.series, statistic, &Topic::Series::label) == 0 &&
            topic.series.size() < chart_colours)
            topic.series.push_back({statistic, find_metric(fmt::format("{}.{}", field.name, statistic))});
    };
    for (const char* statistic : {"p50", "p99", "max"}) add(statistic);
    for (const Threshold& threshold : report.thresholds) {
        if (stem_of(threshold.metric) == field.name) add(threshold.metric.name.substr(field.name.size() + 1));
    }
    return topic;
}

Topic tick_stage_topic(const Report& report) {
    Topic topic{"Stages of the server's tick"};
    for (const auto& [stage, micros] : report.total.measured.server.tick_stage_us)
        topic.series.push_back({stage, tick_stage_metric(stage)});
    return topic;
}

Topic loss_topic() {
    return topic_of("Loss", {{"snapshots", "loss_down"}, {"inputs", "loss_up"}, {"never sent", "server_stall_rate"}});
}

Topic strain_topic(const Report& report) {
    Topic topic = topic_of("Strain", {{"server shedding", "shed_rate"},
                                      {"links limited", "link_limited_rate"},
                                      {"generator skipping", "generator_stall_rate"}});
    if (report.total.measured.server.watched_us > 0)
        topic.series.push_back({"server's load", find_metric("server_load")});
    return topic;
}

std::vector<Topic> topics_over_time(const Report& report) {
    std::vector<Topic> topics{
        topic_of("Bots", {{"playing", "playing"}, {"refused", "refused"}, {"dropped", "dropped"}}),
        topic_of("Traffic, Mbit/s", {{"from the server", "down_mbit"}, {"to it", "up_mbit"}}),
        loss_topic(),
        strain_topic(report),
    };
    if (report.total.measured.server.watched_us > 0) {
        topics.push_back(topic_of("CPU, in cores", {{"server", "server_cores"}, {"generator", "generator_cores"}}));
        topics.push_back(topic_of("Server's shedding", {{"step", "server_shedding_step"}}));
    }
    if (!report.total.measured.server.tick_stage_us.empty()) topics.push_back(tick_stage_topic(report));
    for (const DelayField& field : delay_fields()) topics.push_back(delay_topic(field, report));
    return topics;
}

std::vector<Topic> topics_against_players(const Report& report) {
    std::vector<Topic> topics;
    for (const DelayField& field : delay_fields()) {
        if (field.member != &Measurements::join && field.member != &Measurements::round_trip)
            topics.push_back(delay_topic(field, report));
    }
    topics.push_back(loss_topic());
    topics.push_back(strain_topic(report));
    return topics;
}

}  // namespace

Chart chart_over_time(const std::string& title, MetricUnit unit, const Report& report) {
    Chart chart{.title = title_with_unit(title, unit), .unit = unit};
    if (report.stages.size() > 1) chart.spans = spans_of(report, {});
    return chart;
}

Chart::Line line_over_time(std::string label, const Metric& metric, const Report& report) {
    Chart::Line line{std::move(label)};
    Duration middle = report.series.interval / 2;
    for (const Period& slice : report.series.slices) {
        line.points.push_back({in_chart_seconds(middle), metric.value(slice)});
        middle += report.series.interval;
    }
    return line;
}

Chart chart_against_players(const std::string& title, MetricUnit unit) {
    return {.title = title_with_unit(title, unit) + ", against players", .unit = unit, .is_over_time = false};
}

// Of a load that was tried twice, the later trial is the one that counted.
Chart::Line line_against_players(std::string label, const Metric& metric, const Report& search) {
    std::map<std::size_t, std::optional<double>> by_players;
    for (const StageReport& trial : search.stages) by_players[trial.count] = metric.value(trial.period);
    Chart::Line line{std::move(label)};
    for (const auto& [players, value] : by_players) line.points.push_back({static_cast<double>(players), value});
    return line;
}

std::vector<Chart> report_charts(const Report& report) {
    std::vector<Chart> charts;
    const auto add = [&](Chart chart, const Topic& topic, auto line_of) {
        for (const Topic::Series& series : topic.series)
            chart.lines.push_back(line_of(series.label, series.metric, report));
        chart.levels = levels_of(topic, report);
        charts.push_back(std::move(chart));
    };
    if (report.capacity) {
        const auto players = static_cast<double>(report.capacity->players);
        for (const Topic& topic : topics_against_players(report)) {
            Chart chart = chart_against_players(topic.title, topic.series.front().metric.unit);
            if (players > 0) chart.spans = {{fmt::format("capacity, {}", report.capacity->players), players, players}};
            add(std::move(chart), topic, line_against_players);
        }
    }
    for (const Topic& topic : topics_over_time(report))
        add(chart_over_time(topic.title, topic.series.front().metric.unit, report), topic, line_over_time);
    return charts;
}

}  // namespace farplane::bots
