#include "client/bots/run/play_scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "client/bots/measure/outlook.hpp"
#include "client/bots/report/verdict.hpp"
#include "client/bots/run/group_reports.hpp"

namespace farplane::bots {
namespace {

// A stage this long has enough samples to mark the whole run as overloaded.
constexpr Duration shortest_judged_stage = std::chrono::seconds(5);

// A bot that churns stays away for half a second at least.
constexpr double most_joins_a_second = 2;

// How far a run has got.
struct Progress {
    std::size_t stage = 0;
    Duration left{};  // of that stage
    std::size_t kept_out = 0;
};

Remainder remainder_for(const Threshold& threshold, const Scenario& scenario, const Report& report, Progress progress) {
    const double share = share_of_bots(report.groups, threshold.selector.groups);
    const bool has_churn = std::ranges::count(scenario.groups, Behaviour::churn, &Group::behaviour) > 0;
    Remainder remainder;
    for (std::size_t i = progress.stage; i < scenario.stages.size(); ++i) {
        const LoadStage& stage = scenario.stages[i];
        if (!threshold.selector.stages.takes(stage.name)) continue;
        const std::size_t most_bots = std::max(stage.count, i > 0 ? scenario.stages[i - 1].count : 0);

        // A group's share of a few bots is not exact.
        const double bots = std::ceil(share * static_cast<double>(most_bots)) + (share < 1 ? 1 : 0);
        const double seconds =
            std::chrono::duration<double>(i == progress.stage ? progress.left : stage.duration).count();
        remainder.bot_seconds += std::max(bots, 1.0) * seconds;
        remainder.joins += static_cast<std::uint64_t>(bots * (1 + (has_churn ? most_joins_a_second * seconds : 0)));
    }
    const std::size_t peak = peak_count(scenario);
    const bool is_last_stage = progress.stage + 1 == scenario.stages.size();
    const std::size_t settled = report.total.measured.counts.joined + (is_last_stage ? progress.kept_out : 0);
    remainder.newcomers = peak - std::min(settled, peak);
    return remainder;
}

// Why the run can no longer pass, or nothing. One that no bot has got into yet ends by itself, with a better reason.
std::string why_lost(const Scenario& scenario, const Report& report, RunDriver& driver, Progress progress) {
    if (report.total.measured.counts.joined == 0) return {};
    if (!driver.outage_watch().outages().empty()) return "there had been an outage";
    for (const Threshold& threshold : report.thresholds) {
        const Remainder remainder = remainder_for(threshold, scenario, report, progress);
        if (!can_recover(threshold, report.judged_by(threshold), remainder))
            return fmt::format("{} could no longer hold", threshold.text);
    }
    return {};
}

// A report has each server's figures for the whole run only.
void add_to_stage(StageReport& stage, Period period, const Scenario& scenario) {
    period.by_server.clear();
    if (!keeps_groups_by_stage(scenario)) period.by_group.clear();
    stage.period.append(period);
}

void play_stage(const Scenario& scenario, std::size_t index, RunDriver& driver, Report& report) {
    const LoadStage& stage = scenario.stages[index];
    const bool is_last = index + 1 == scenario.stages.size();
    const Duration end = driver.elapsed() + stage.duration;
    report.stages.push_back({.name = stage.name, .count = stage.count, .start = driver.elapsed()});
    StageReport& played = report.stages.back();

    driver.begin(stage);
    while (driver.elapsed() < end && !driver.is_stopped()) {
        add_to_stage(played, driver.step(end, is_last), scenario);
        played.period.overloaded = is_overloaded(played.period.measured);
        const bool has_more = !driver.is_stopped() && (!is_last || driver.elapsed() < end);
        if (!scenario.aborts_on_fail || !has_more) continue;
        const Progress progress{index, end - driver.elapsed(), driver.latest().status().kept_out};
        report.stopped_early = why_lost(scenario, report, driver, progress);
    }
    if (played.period.overloaded && played.period.length >= shortest_judged_stage) report.total.overloaded = true;
}

}  // namespace

void play_scenario(const Scenario& scenario, const Generator& generator, Report& report, Console& console) {
    add_groups(report, scenario);
    add_thresholds(report, scenario.thresholds);
    add_standard_thresholds(report);

    RunDriver driver(generator, report, console);
    for (std::size_t index = 0; index < scenario.stages.size() && !driver.is_stopped(); ++index) {
        if (scenario.stages.size() > 1) console.print(fmt::format("Stage: {}\n", scenario.stages[index].name));
        play_stage(scenario, index, driver, report);
    }
    if (is_overloaded(report.total.measured)) report.total.overloaded = true;
    add_to_stage(report.stages.back(), driver.finish(), scenario);
}

}  // namespace farplane::bots
