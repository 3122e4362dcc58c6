#include "server/status/metrics.hpp"

#include <algorithm>

#include "server/service/metrics_builder.hpp"
#include "shared/system/cores.hpp"

namespace farplane::status {
namespace {

using service::MetricsBuilder;

double seconds(Duration duration) { return std::chrono::duration<double>(duration).count(); }

void add_histogram(MetricsBuilder& metrics, const char* name, const char* help, const TickHistogram& ticks) {
    metrics.histogram(name, help).buckets(ticks.bounds, ticks.counts, seconds(ticks.total));
}

void add_loop(MetricsBuilder& metrics, const StatusReport& report, Time now) {
    add_histogram(metrics, "farplane_tick_seconds", "Wall time of a tick.", report.costs.wall);
    add_histogram(metrics, "farplane_tick_cpu_seconds", "CPU time of a tick.", report.costs.cpu);
    metrics.counter("farplane_tick_stage_seconds_total", "Wall time in each stage of the tick.");
    for (std::size_t i = 0; i < tick_stage_names.size(); ++i) {
        metrics.sample(seconds(report.costs.stages[i]), {{"stage", std::string(tick_stage_names[i])}});
    }
    metrics.counter("farplane_ticks_total", "Ticks simulated.").sample(report.match.ticks);
    metrics.counter("farplane_skipped_ticks_total", "Ticks given up after a stall.").sample(report.match.skipped_ticks);
    metrics.counter("farplane_late_ticks_total", "Ticks run too late to send snapshots.").sample(report.late_ticks);
    metrics.gauge("farplane_load_ratio", "Share of its time, or of its CPU quota, that the tick takes.")
        .sample(report.load);
    metrics.gauge("farplane_cpu_limit_cores", "The cores that the server may run on, or its CPU quota if that is less.")
        .sample(cpu_allowance());
    metrics.gauge("farplane_threads", "Threads that share the tick.").sample(report.threads);
    metrics
        .gauge("farplane_shedding_step",
               "0 for none; 1 thins distant updates; 2 and 3 slow snapshots and refuse newcomers.")
        .sample(index_of(report.shedding));
    metrics.gauge("farplane_report_age_seconds", "Time since the tick loop last reported.")
        .sample(seconds(now - report.made));
    metrics.add_process();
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
    metrics.gauge("farplane_unsaved_rounds", "Rounds whose results or totals the disk has refused so far.")
        .sample(report.unsaved_rounds);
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
