#include "client/bots/run/live_metrics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "client/bots/report/verdict.hpp"
#include "server/service/metrics_builder.hpp"

namespace farplane::bots {
namespace {

using service::MetricsBuilder;

struct LiveCounter {
    const char* name;
    const char* help;
    std::uint64_t Counts::* member;
};

constexpr auto live_counters = std::to_array<LiveCounter>({
    {"farplane_bots_joins_total", "Sessions that got in.", &Counts::joins},
    {"farplane_bots_refused_total", "Attempts that did not get in.", &Counts::refused},
    {"farplane_bots_dropped_total", "Sessions that were lost for good, or ended by the server.", &Counts::dropped},
    {"farplane_bots_reconnects_total", "Lost links that were resumed.", &Counts::reconnects},
    {"farplane_bots_kills_total", "Ships that the bots destroyed.", &Counts::kills},
    {"farplane_bots_snapshots_total", "Snapshots that arrived.", &Counts::snapshots},
    {"farplane_bots_snapshots_missing_total", "Snapshots that were lost, overtaken or skipped.",
     &Counts::snapshots_missing},
    {"farplane_bots_predictions_total", "Snapshots that were compared with a prediction.", &Counts::predictions},
    {"farplane_bots_prediction_misses_total", "Snapshots that differed from it.", &Counts::prediction_misses},
    {"farplane_bots_down_bytes_total", "Bytes received, with UDP and IP headers.", &Counts::down_bytes},
    {"farplane_bots_up_bytes_total", "Bytes sent, with UDP and IP headers.", &Counts::up_bytes},
});

struct LiveShare {
    const char* name;
    const char* help;
    const char* metric;
};

constexpr auto live_shares = std::to_array<LiveShare>({
    {"farplane_bots_server_stall_ratio", "Snapshots due in the last second that the server did not send.",
     "server_stall_rate"},
    {"farplane_bots_generator_stall_ratio", "Updates due in the last second that the generator skipped.",
     "generator_stall_rate"},
    {"farplane_bots_shed_ratio", "Bots whose server is shedding work.", "shed_rate"},
    {"farplane_bots_link_limited_ratio", "Bots whose server is sending less for their link's sake.",
     "link_limited_rate"},
    {"farplane_bots_loss_up_ratio", "Recent input packets that were lost.", "loss_up"},
});

// In seconds. A tick has 0.0166 of them.
constexpr auto bucket_bounds = std::to_array({0.0005, 0.001, 0.002, 0.004, 0.008, 0.0166, 0.025, 0.04, 0.055, 0.075,
                                              0.1,    0.15,  0.2,   0.3,   0.4,   0.6,    1.0,   2.5,  5.0,   10.0});

void add_delays(MetricsBuilder& metrics, const DelayField& field, const Period& total) {
    const std::string name = fmt::format("farplane_bots_{}_seconds", field.name.substr(0, field.name.rfind("_ms")));
    const std::string help = fmt::format("{}.", field.title);
    metrics.histogram(name.c_str(), help.c_str());
    for (const auto& [group, measured] : total.by_group) {
        std::array<std::uint64_t, bucket_bounds.size() + 1> buckets{};
        double sum = 0;
        for (const auto& [value, count] : (measured.*field.member).bins()) {
            const double seconds = std::chrono::duration<double>(value).count();
            buckets[static_cast<std::size_t>(std::ranges::lower_bound(bucket_bounds, seconds) -
                                             bucket_bounds.begin())] += count;
            sum += seconds * static_cast<double>(count);
        }
        metrics.buckets(bucket_bounds, buckets, sum, {{"group", group}});
    }
}

void add_group_figures(MetricsBuilder& metrics, const Period& total, const Period& latest) {
    for (const LiveCounter& counter : live_counters) {
        metrics.counter(counter.name, counter.help);
        for (const auto& [group, measured] : total.by_group)
            metrics.sample(measured.counts.*counter.member, {{"group", group}});
    }
    for (const LiveShare& share : live_shares) {
        metrics.gauge(share.name, share.help);
        for (const auto& [group, measured] : latest.by_group) {
            if (const std::optional<double> value = value_of(share.metric, latest.with_only(measured)))
                metrics.sample(*value, {{"group", group}});
        }
    }
    for (const DelayField& field : delay_fields()) add_delays(metrics, field, total);
}

}  // namespace

LiveMetrics::LiveMetrics(const std::vector<std::string>& groups, std::vector<std::string> servers)
    : servers_(std::move(servers)), latest_{.servers = std::vector<BotStatus>(servers_.size())} {
    for (const std::string& group : groups) total_.by_group[group] = {};
}

void LiveMetrics::publish(const Reading& own, const Report& so_far, std::size_t wanted) {
    std::vector<Check> checks = checks_of(so_far);
    const std::scoped_lock lock(mutex_);
    total_.append(own.period);
    latest_ = own;
    wanted_ = wanted;
    stage_ = so_far.stages.empty() ? "" : so_far.stages.back().name;
    checks_ = std::move(checks);
}

std::string LiveMetrics::text() const {
    const std::scoped_lock lock(mutex_);
    MetricsBuilder metrics;
    metrics.gauge("farplane_bots_wanted", "Bots that the run is ramping to, or holding.").sample(wanted_);
    metrics.gauge("farplane_bots_playing", "Bots in the match.");
    for (std::size_t i = 0; i < servers_.size(); ++i)
        metrics.sample(latest_.servers[i].playing, {{"server", servers_[i]}});
    metrics.gauge("farplane_bots_stage_info", "The stage that is being played.");
    if (!stage_.empty()) metrics.sample(1, {{"stage", stage_}});
    metrics.gauge("farplane_bots_threshold_holds", "1 if it holds on the figures so far. Absent until it has samples.");
    for (const Check& check : checks_) {
        if (check.value) metrics.sample(check.outcome == Check::Outcome::passed, {{"threshold", check.name()}});
    }
    add_group_figures(metrics, total_, latest_.period);
    metrics.add_process();
    return metrics.text();
}

}  // namespace farplane::bots
