#include "server/status/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <algorithm>
#include <cmath>
#include <ctime>

#include "shared/system/memory_use.hpp"

namespace farplane::status {
namespace {

using prometheus::MetricType;
using Labels = std::vector<prometheus::ClientMetric::Label>;

double seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

class MetricsBuilder {
public:
    MetricsBuilder& gauge(const char* name, const char* help) { return family(name, help, MetricType::Gauge); }
    MetricsBuilder& counter(const char* name, const char* help) { return family(name, help, MetricType::Counter); }

    // Adds to the latest family.
    MetricsBuilder& sample(auto value, Labels labels = {}) {
        prometheus::ClientMetric& metric = families_.back().metric.emplace_back();
        metric.label = std::move(labels);
        metric.gauge.value = metric.counter.value = static_cast<double>(value);
        return *this;
    }

    void samples_by(const char* label, std::span<const std::string_view> names, std::span<const std::uint64_t> counts) {
        for (std::size_t i = 0; i < names.size(); ++i) sample(counts[i], {{label, std::string(names[i])}});
    }

    void histogram(const char* name, const char* help, const TickHistogram& ticks) {
        auto& histogram = family(name, help, MetricType::Histogram).families_.back().metric.emplace_back().histogram;
        for (std::size_t i = 0; i < ticks.counts.size(); ++i) {
            histogram.sample_count += ticks.counts[i];
            histogram.bucket.push_back({histogram.sample_count, i < ticks.bounds.size() ? ticks.bounds[i] : HUGE_VAL});
        }
        histogram.sample_sum = seconds(ticks.total);
    }

    [[nodiscard]] std::string text() const { return prometheus::TextSerializer().Serialize(families_); }

private:
    MetricsBuilder& family(const char* name, const char* help, MetricType type) {
        families_.push_back({name, help, type});
        return *this;
    }

    std::vector<prometheus::MetricFamily> families_;
};

void add_loop(MetricsBuilder& metrics, const StatusReport& report, Time now) {
    metrics.histogram("farplane_tick_seconds", "Wall time of a tick.", report.costs.wall);
    metrics.histogram("farplane_tick_cpu_seconds", "CPU time of a tick.", report.costs.cpu);
    metrics.counter("farplane_tick_stage_seconds_total", "Wall time in each stage of the tick.");
    for (std::size_t i = 0; i < tick_stage_names.size(); ++i) {
        metrics.sample(seconds(report.costs.stages[i]), {{"stage", std::string(tick_stage_names[i])}});
    }
    metrics.counter("farplane_ticks_total", "Ticks simulated.").sample(report.match.ticks);
    metrics.counter("farplane_skipped_ticks_total", "Ticks given up after a stall.").sample(report.match.skipped_ticks);
    metrics.counter("farplane_late_ticks_total", "Ticks run too late to send snapshots.").sample(report.late_ticks);
    metrics.gauge("farplane_report_age_seconds", "Time since the tick loop last reported.")
        .sample(seconds(now - report.made));
    metrics.counter("process_cpu_seconds_total", "CPU time of all threads.")
        .sample(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
    metrics.gauge("process_resident_memory_bytes", "Resident memory.").sample(resident_bytes());
}

void add_game(MetricsBuilder& metrics, const StatusReport& report) {
    const net::A2sInfo& info = report.info;
    const match::MatchCounters& match = report.match;
    metrics.gauge("farplane_info", "The version, and what is being played.")
        .sample(1, {{"version", info.version}, {"mode", info.mode}, {"arena", info.arena}});
    metrics.gauge("farplane_players", "Human players connected.").sample(info.players);
    metrics.gauge("farplane_max_players", "The player limit.").sample(info.max_players);
    metrics.gauge("farplane_spectators", "Spectators connected.").sample(report.spectators());
    metrics.gauge("farplane_ai_ships", "AI ships in the round.").sample(info.ai_ships);
    metrics.gauge("farplane_draining", "1 while the server waits to stop.").sample(report.draining);
    metrics.counter("farplane_rounds_total", "Rounds begun.").sample(match.rounds);
    metrics.counter("farplane_kills_total", "Ships destroyed.").sample(match.kills);
    metrics.counter("farplane_joins_total", "People who joined.").sample(match.joins);
    metrics.counter("farplane_resumes_total", "Players who came back to their seat.").sample(match.resumes);
    metrics.counter("farplane_lost_links_total", "Connections that fell silent.").sample(match.lost_links);
    metrics.counter("farplane_refusals_total", "People turned away or sent off.");
    for (std::size_t i = 0; i < match.refusals.size(); ++i) {
        metrics.sample(match.refusals[i],
                       {{"cause", std::string(protocol::name_of(static_cast<protocol::Refusal>(i)))}});
    }
}

void add_spread(MetricsBuilder& metrics, const StatusReport& report, double (*of)(const PersonStatus&)) {
    double sum = 0;
    double most = 0;
    for (const PersonStatus& person : report.people) {
        sum += of(person);
        most = std::max(most, of(person));
    }
    metrics.sample(sum / std::max(1.0, static_cast<double>(report.people.size())), {{"over", "mean"}})
        .sample(most, {{"over", "max"}});
}

void add_network(MetricsBuilder& metrics, const StatusReport& report) {
    const auto& [sent, received, drops] = report.transport;
    constexpr std::array<std::string_view, 2> directions = {"sent", "received"};
    metrics.counter("farplane_network_bytes_total", "Bytes on the game port, with UDP and IP headers.")
        .samples_by("direction", directions, std::array{sent.bytes, received.bytes});
    metrics.counter("farplane_network_datagrams_total", "Datagrams on the game port.")
        .samples_by("direction", directions, std::array{sent.datagrams, received.datagrams});
    metrics.counter("farplane_drops_total", "Datagrams, messages and connections thrown away.")
        .samples_by("cause", net::drop_names, drops);
    metrics.counter("farplane_offences_total", "Messages from players that were dropped or clamped.")
        .samples_by("kind", match::offence_names, report.match.offences);
    metrics.counter("farplane_missed_inputs_total", "Ticks on which a player's input had not come.")
        .sample(report.match.missed_inputs);
    add_spread(metrics.gauge("farplane_loss_ratio", "Share of each client's recent datagrams that were lost."), report,
               [](const PersonStatus& person) { return person.loss; });
    add_spread(metrics.gauge("farplane_round_trip_seconds", "Each client's ping."), report,
               [](const PersonStatus& person) { return person.entry.ping_ms / 1000.0; });
}

}  // namespace

std::string to_metrics(const StatusReport& report, Time now) {
    MetricsBuilder metrics;
    add_loop(metrics, report, now);
    add_game(metrics, report);
    add_network(metrics, report);
    return metrics.text();
}

}  // namespace farplane::status
