#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "client/bots/capacity.hpp"
#include "client/bots/time_series.hpp"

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
    std::string own_host;
    std::string scenario;
    Date started;
    bool interrupted = false;
    Period total;
    std::vector<StageReport> stages;
    TimeSeries series;
    std::vector<Threshold> thresholds;
    std::optional<Capacity> capacity;

    // What the thresholds apply to.
    [[nodiscard]] const Period& judged() const { return capacity ? capacity->at_capacity : total; }
    [[nodiscard]] bool passed() const;
};

// Adds counted that it does not have yet.
void add_thresholds(Report& report, std::span<const Threshold> thresholds);

// Joins the JSON files of generators that ran side by side. Throws BadInput.
[[nodiscard]] Report merge_reports(std::span<const std::filesystem::path> files);

}  // namespace farplane::bots
