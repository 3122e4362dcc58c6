#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/bots/measure/time_series.hpp"
#include "client/bots/plan/start_time.hpp"
#include "client/bots/report/capacity.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::bots {

struct ServerReport {
    std::string address;
    std::string name;
    std::optional<net::PublicKey> key;  // reports of 1.0 have none
    std::string mode;                   // of the first round that a bot saw
};

// What the bots of one name were set to do. Their figures are in each Period.
struct GroupReport {
    std::string name;
    std::size_t count = 0;        // at the peak
    std::string play;             // such as "fight, ace, 90% light"
    std::string link;             // such as "latency 120ms, loss 2%". Reports of 1.0 have neither text.
    double loss = 0;              // of snapshots, that the simulated link causes
    bool may_be_limited = false;  // the link is such that a server may send it less
};

struct StageReport {
    std::string name;
    std::size_t count = 0;
    Period period;
    std::optional<Duration> start;  // a search of 1.0 does not say
};

// A threshold as it was judged.
struct Check {
    enum class Outcome : std::uint8_t { passed, failed, skipped };

    Threshold threshold;
    std::optional<double> value;
    Outcome outcome{};
    std::string file;  // if it is about one part of a merged report

    [[nodiscard]] std::string name() const;
    [[nodiscard]] std::string value_text() const;
    [[nodiscard]] std::string breach_text() const;
};

// All that a run found. Its text is printable.
struct Report {
    std::vector<std::uint32_t> runs;                                   // a random number for each generator's run
    std::vector<ServerReport> servers = std::vector<ServerReport>(1);  // never empty
    std::string own_host;
    std::string scenario;
    Date started;
    bool interrupted = false;           // through no fault of the server's
    std::string stopped_early;          // why the run ended itself, if it did
    std::vector<std::string> failures;  // that the figures do not show, such as an outage
    Period total;
    std::vector<GroupReport> groups;
    std::vector<StageReport> stages;
    TimeSeries series;
    std::vector<Threshold> thresholds;
    std::vector<Check> checks_of_parts;  // which `merge` has settled
    std::optional<Capacity> capacity;

    [[nodiscard]] bool is_fleet() const { return servers.size() > 1; }
    [[nodiscard]] bool was_cut_short() const { return interrupted || !stopped_early.empty(); }

    // What the thresholds apply to.
    [[nodiscard]] const Period& judged() const { return capacity ? capacity->at_capacity : total; }

    // The stages that this one chooses, joined end to end.
    [[nodiscard]] Period judged_by(const Threshold& threshold) const;
};

// Adds the thresholds that the report does not have yet.
void add_thresholds(Report& report, std::span<const Threshold> thresholds);

// Groups of one name become one, whose texts have those of both.
void add_group(Report& report, const GroupReport& group);

// Reports of 1.0 do not say what their bots did, or on what links.
[[nodiscard]] bool records_groups(const Report& report);

// The share of the bots that are in the groups which a filter takes.
[[nodiscard]] double share_of_bots(std::span<const GroupReport> groups, const NameFilter& filter);

[[nodiscard]] SimulatedTrouble simulated_trouble(std::span<const GroupReport> groups);

// The first limit that a run reached, or the one that ended a search.
[[nodiscard]] std::optional<Bottleneck> bottleneck_of(const Report& report);

}  // namespace farplane::bots
