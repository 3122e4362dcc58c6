#include "client/bots/report/bottleneck.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "client/bots/measure/disconnects.hpp"
#include "client/bots/measure/metrics.hpp"

namespace farplane::bots {
namespace {

// A shortage that ends sooner is a hiccup.
constexpr Duration shortest_shortage = std::chrono::seconds(3);

// By any one of these, a server itself says that it is short of CPU. It begins to shed work at a load of 88%.
constexpr double full_load = 0.85;
constexpr double notable_shed_rate = 0.05;
constexpr double notable_late_tick_rate = 0.05;
constexpr double tick_budget_ms = 16.6;

// One that says nothing may still have been held up, by other programs or a hypervisor.
constexpr double notable_stall_rate = 0.01;

bool says_it_lacks_cpu(const Period& period) {
    const auto reaches = [&](std::string_view metric, double level) { return value_of(metric, period) >= level; };
    return reaches("server_load", full_load) || reaches("shed_rate", notable_shed_rate) ||
           reaches("server_late_tick_rate", notable_late_tick_rate) || reaches("server_tick_ms.p99", tick_budget_ms) ||
           period.measured.refusals.contains("busy");
}

// One shortage looks a little like another. A late generator reads its sockets late. A server that is catching up skips
// snapshots, which counts as loss. A queue that builds up on a link holds them back, which counts as a stall. So the
// order matters, and the network is blamed only if its signs are well above the stall's.
std::optional<Resource> short_resource(const Period& period, const SimulatedTrouble& simulated) {
    if (is_overloaded(period.measured)) return Resource::generator;
    if (period.measured.counts.snapshots == 0) return std::nullopt;  // The server is gone, which is no limit.
    if (says_it_lacks_cpu(period)) return Resource::cpu;

    const double stall_rate = server_stall_rate(period.measured).value_or(0);
    const double limited = value_of("link_limited_rate", period).value_or(0) - simulated.limited;
    const double lost = value_of("loss_down", period).value_or(0) - simulated.loss;
    if (std::max(limited, lost) >= std::max(tolerated_trouble, 2 * stall_rate)) return Resource::bandwidth;
    return stall_rate >= notable_stall_rate ? std::optional(Resource::cpu) : std::nullopt;
}

// Clauses, each of which states one metric.
class Evidence {
public:
    explicit Evidence(const Period& period) : period_(period) {}

    // Left out if the metric has no samples, or is below `least`.
    void add(std::string_view before, std::string_view metric, std::string_view after, double least = 0) {
        const std::optional<double> value = value_of(metric, period_);
        if (value && *value >= least)
            clauses_.push_back(fmt::format("{}{}{}", before, text_of(metric, period_), after));
    }

    void add(std::string clause) { clauses_.push_back(std::move(clause)); }

    [[nodiscard]] std::string text() const { return fmt::format("{}", fmt::join(clauses_, "; ")); }

private:
    const Period& period_;
    std::vector<std::string> clauses_;
};

// The least share that is worth a mention.
constexpr double visible_share = 0.001;

void add_cpu_evidence(Evidence& evidence, const Period& period) {
    const ServerCounts& server = period.measured.server;
    const std::string of_allowance =
        fmt::format(" of the {} cores that it may", text_of("server_cores_allowed", period));
    evidence.add("its load was ", "server_load", "");
    evidence.add("it used ", "server_cores", server.allowed_cpu_us > 0 ? of_allowance : " cores");
    evidence.add("it shed work for ", "shed_rate", " of the time", visible_share);
    evidence.add("it did not send ", "server_stall_rate", " of its snapshots", visible_share);
    evidence.add("a tick took ", "server_tick_ms.p99", " of CPU at p99");

    const auto micros_of = [](const auto& stage) { return stage.second; };
    const auto costliest = std::ranges::max_element(server.tick_stage_us, {}, micros_of);
    if (costliest != server.tick_stage_us.end())
        evidence.add(fmt::format("the tick's longest stage was {}", costliest->first));
}

std::string evidence_of(Resource resource, const Period& period) {
    Evidence evidence(period);
    switch (resource) {
    case Resource::cpu: add_cpu_evidence(evidence, period); break;
    case Resource::bandwidth:
        evidence.add("", "down_mbit", " Mbit/s got through");
        evidence.add("the server had to send less on ", "link_limited_rate", " of the links", visible_share);
        evidence.add("", "loss_down", " of the snapshots were lost", visible_share);
        evidence.add("the server's load was only ", "server_load", "");
        break;
    case Resource::generator:
        evidence.add("its updates were ", "generator_late_ms.p99", " late at p99");
        evidence.add("it skipped ", "generator_stall_rate", " of them", visible_share);
        evidence.add("it used ", "generator_cores", " cores");
        evidence.add("the server's load was ", "server_load", "");
        break;
    case Resource::seats: break;
    }
    return evidence.text();
}

std::size_t playing_in(const Period& period) {
    return static_cast<std::size_t>(std::llround(value_of("playing", period).value_or(0)));
}

Bottleneck bottleneck_from(Resource resource, const Period& period) {
    return {resource, evidence_of(resource, period), playing_in(period)};
}

std::optional<Bottleneck> lack_of_seats(const Period& period) {
    for (const auto& [cause, refused] : period.measured.refusals) {
        if (is_configured_limit(cause)) return Bottleneck{Resource::seats, refused.why, playing_in(period)};
    }
    return std::nullopt;
}

}  // namespace

std::string_view title_of(Resource resource) {
    constexpr auto titles = std::to_array<std::string_view>(
        {"the server's CPU", "the network's bandwidth", "the generator's CPU", "the server's settings"});
    return titles.at(static_cast<std::size_t>(resource));
}

std::optional<Bottleneck> bottleneck_in(const Period& period, const SimulatedTrouble& simulated) {
    if (const std::optional<Resource> resource = short_resource(period, simulated))
        return bottleneck_from(*resource, period);
    for (std::size_t server = 0; server < period.by_server.size(); ++server) {
        std::optional<Bottleneck> found = bottleneck_in(period.of_server(server), simulated);
        if (!found || found->resource == Resource::seats) continue;
        found->server = server;
        return found;
    }
    return lack_of_seats(period);
}

std::optional<Bottleneck> first_bottleneck(const TimeSeries& series, const Period& total,
                                           const SimulatedTrouble& simulated) {
    std::optional<Bottleneck> seats = lack_of_seats(total);
    std::optional<Resource> lacking;
    Period shortage;
    Duration began{};
    Duration at{};
    for (const Period& slice : series.slices) {
        if (seats && !seats->at && slice.measured.counts.refused > 0) {
            seats->at = at;
            seats->playing = total.measured.counts.joined;
        }
        if (const std::optional<Resource> resource = short_resource(slice, simulated); resource != lacking) {
            lacking = resource;
            shortage = {};
            began = at;
        }
        at += series.interval;
        if (!lacking) continue;
        shortage.append(slice);
        if (at - began < shortest_shortage) continue;

        if (seats && seats->at && *seats->at < began) return seats;
        Bottleneck found = bottleneck_from(*lacking, shortage);
        found.at = began;
        return found;
    }
    return seats ? seats : bottleneck_in(total, simulated);
}

}  // namespace farplane::bots
