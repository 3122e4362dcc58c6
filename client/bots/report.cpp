#include "client/bots/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/bots/report_json.hpp"
#include "shared/system/error.hpp"

namespace farplane::bots {
namespace {

void merge_stages(std::vector<StageReport>& stages, const std::vector<StageReport>& more) {
    if (!std::ranges::equal(stages, more, {}, &StageReport::name, &StageReport::name)) return stages.clear();
    for (std::size_t i = 0; i < stages.size(); ++i) {
        stages[i].count += more[i].count;
        stages[i].period.add_concurrent(more[i].period);
    }
}

// `other` did not start earlier.
void add_concurrent(Report& report, const Report& other) {
    const Duration offset = other.started - report.started;
    report.runs.insert(report.runs.end(), other.runs.begin(), other.runs.end());
    report.interrupted = report.interrupted || other.interrupted;
    report.total.add_concurrent(other.total);
    report.total.length = std::max(report.total.length, offset + other.total.length);
    merge_stages(report.stages, other.stages);
    report.series.add_concurrent(other.series, offset);
    add_thresholds(report, other.thresholds);
}

}  // namespace

bool Report::passed() const {
    if (capacity && capacity->players == 0) return false;
    return std::ranges::all_of(thresholds, [&](const Threshold& threshold) { return threshold.holds(judged()); });
}

void add_thresholds(Report& report, std::span<const Threshold> thresholds) {
    for (const Threshold& threshold : thresholds) {
        if (std::ranges::count(report.thresholds, threshold.text, &Threshold::text) == 0)
            report.thresholds.push_back(threshold);
    }
}

Report merge_reports(std::span<const std::filesystem::path> files) {
    std::vector<Report> reports;
    std::vector<std::uint32_t> seen;
    for (const std::filesystem::path& file : files) {
        for (const std::uint32_t run : reports.emplace_back(load_report(file)).runs) {
            if (std::ranges::count(seen, run) > 0) {
                throw BadInput(fmt::format("{}: holds a run that an earlier file has too, and it would count twice",
                                           file.string()));
            }
            seen.push_back(run);
        }
    }
    std::ranges::stable_sort(reports, {}, &Report::started);
    for (const Report& other : std::span(reports).subspan(1)) add_concurrent(reports.front(), other);
    return std::move(reports.front());
}

}  // namespace farplane::bots
