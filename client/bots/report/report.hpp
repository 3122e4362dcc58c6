#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/bots/measure/time_series.hpp"
#include "client/bots/report/capacity.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::bots {

using Date = std::chrono::sys_time<std::chrono::milliseconds>;

[[nodiscard]] inline Date date_now() { return std::chrono::floor<Date::duration>(std::chrono::system_clock::now()); }

struct StageReport {
    std::string name;
    std::size_t count = 0;
    Period period;
};

// All that a run found. Its text is printable.
struct Report {
    std::vector<std::uint32_t> runs;  // a random number for each generator's run
    std::string server;
    std::string server_name;
    std::optional<net::PublicKey> server_key;  // reports of 1.0 have none
    std::string own_host;
    std::string scenario;
    Date started;
    bool interrupted = false;
    std::vector<std::string> failures;  // that the figures do not show, such as an outage
    Period total;
    std::vector<StageReport> stages;
    TimeSeries series;
    std::vector<Threshold> thresholds;
    std::optional<Capacity> capacity;

    // What the thresholds apply to.
    [[nodiscard]] const Period& judged() const { return capacity ? capacity->at_capacity : total; }
};

// Adds the thresholds that the report does not have yet.
void add_thresholds(Report& report, std::span<const Threshold> thresholds);

}  // namespace farplane::bots
