#include "client/bots/run/find_capacity.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/bots/measure/outlook.hpp"
#include "client/bots/report/summary.hpp"
#include "client/bots/report/verdict.hpp"
#include "client/bots/run/group_reports.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

// Joining costs a server more than playing does, so a trial's bots join over up to this long, however few they are.
constexpr Duration gentle_ramp = 5s;

// How long the bots have to get in, and then to meet.
constexpr Duration longest_arrival = 20s;
constexpr Duration settling_time = 2s;

// In lengths of a short trial: how long one may go on to outweigh a hiccup, and how long a long one is.
constexpr int lengths_of_extended_trial = 3;
constexpr int lengths_of_long_trial = 6;

// Enough to tell what ran short.
constexpr Duration shortest_failed_trial = 5s;

constexpr Duration longest_recovery = 90s;
constexpr std::size_t bots_to_watch_a_recovery = 4;  // for each server

// A trial that holds ends after the first, and one that does not after the second at the latest.
struct TrialLength {
    Duration least{};
    Duration most{};
};

class TrialRunner {
public:
    TrialRunner(RunDriver& driver, const Report& report, Duration short_trial)
        : driver_(driver), report_(report), short_trial_(short_trial) {}

    // The time at which the last trial began to be measured.
    [[nodiscard]] Duration held_from() const { return held_from_; }

    Trial run(std::size_t count, bool is_long) {
        const Period arrival = bring_in(count);
        const std::size_t present_at_start = bots_present();
        driver_.outage_watch().forget();
        held_from_ = driver_.elapsed();
        const Duration long_trial = short_trial_ * lengths_of_long_trial;
        const Period held = hold(count, is_long ? TrialLength{long_trial, long_trial}
                                                : TrialLength{short_trial_, short_trial_ * lengths_of_extended_trial});

        Measurements from_the_ramp_on = arrival.measured;
        from_the_ramp_on += held.measured;
        const std::vector<std::string> outages = driver_.outage_watch().outages();
        return {.asked = count,
                .playing = std::min(present_at_start, bots_present()),
                .refusals = from_the_ramp_on.refusals,
                .held = held,
                .outage = outages.empty() ? std::nullopt : std::optional(outages.front())};
    }

    // A server goes on shedding work, and on sending less to the links that it slowed, well after the cause has gone.
    // That would fail a load which it can hold. So it gets a rest, and then new connections.
    void recover_from(const Trial& failed) {
        while (is_server_silent() && !driver_.is_stopped()) driver_.watch(1s);
        const Counts& counts = failed.held.measured.counts;
        if (counts.shed_readings + counts.limited_readings == 0) return;

        const std::size_t few = std::min(failed.asked, bots_to_watch_a_recovery * report_.servers.size());
        driver_.begin({.count = few, .ramp = 0s});
        const Duration give_up = driver_.elapsed() + longest_recovery;
        bool is_shedding = true;
        while (is_shedding && driver_.elapsed() < give_up)
            is_shedding = driver_.watch(settling_time).measured.counts.shed_readings > 0;
        driver_.begin({.ramp = 0s});
        driver_.watch(1s);
        count_ = 0;
    }

private:
    Period bring_in(std::size_t count) {
        const Duration usual_ramp = ramp_of({.count = count, .duration = longest_arrival}, count_);
        const Duration ramp = std::max(usual_ramp, std::min(gentle_ramp, short_trial_ / 2));
        driver_.begin({.count = count, .ramp = ramp});
        count_ = count;

        const Duration give_up = driver_.elapsed() + longest_arrival;
        Period arrival = driver_.watch(ramp + settling_time);
        while (driver_.latest().status().in_sessions > bots_present() && driver_.elapsed() < give_up &&
               !driver_.is_stopped()) {
            arrival.append(driver_.watch(settling_time));
        }
        return arrival;
    }

    Period hold(std::size_t count, TrialLength length) {
        Period held;
        while (!has_outage() && !driver_.is_stopped()) {
            const bool is_extended = driver_.elapsed() >= held_from_ + length.least;
            held.append(driver_.step(held_from_ + (is_extended ? length.most : length.least)));
            if (is_decided(held, count, length)) break;
        }
        // A stall is measured when it ends, so the trial waits for one that has begun.
        while (is_server_silent() && !has_outage() && !driver_.is_stopped())
            held.append(driver_.watch(overdue_snapshot_wait));
        held.overloaded = is_overloaded(held.measured);
        return held;
    }

    [[nodiscard]] bool is_decided(const Period& held, std::size_t count, TrialLength length) const {
        const Duration so_far = driver_.elapsed() - held_from_;
        if (so_far >= length.most) return true;
        const auto holds = [&](const Threshold& threshold) { return threshold.holds(held); };
        if (!is_overloaded(held.measured) && std::ranges::all_of(report_.thresholds, holds))
            return so_far >= length.least;

        const double seconds_left = std::chrono::duration<double>(length.most - so_far).count();
        const Remainder remainder{.bot_seconds = static_cast<double>(count) * seconds_left};
        const auto may_hold = [&](const Threshold& threshold) { return can_recover(threshold, held, remainder); };
        const bool is_lost =
            !can_catch_up(held.measured, remainder) || !std::ranges::all_of(report_.thresholds, may_hold);
        return is_lost && so_far >= std::min(shortest_failed_trial, length.least);
    }

    [[nodiscard]] std::size_t bots_present() const {
        const BotStatus status = driver_.latest().status();
        return status.playing + status.churning;
    }

    [[nodiscard]] bool is_server_silent() const {
        const auto is_silent = [](const BotStatus& server) { return server.silence >= overdue_snapshot_wait; };
        return std::ranges::any_of(driver_.latest().servers, is_silent);
    }

    [[nodiscard]] bool has_outage() const { return !driver_.outage_watch().outages().empty(); }

    RunDriver& driver_;
    const Report& report_;
    Duration short_trial_;
    Duration held_from_{};
    std::size_t count_ = 0;
};

}  // namespace

void find_capacity(const Scenario& scenario, const Generator& generator, Report& report, Console& console) {
    add_groups(report, scenario);
    add_thresholds(report, scenario.thresholds);
    add_search_thresholds(report);

    RunDriver driver(generator, report, console);
    TrialRunner trials(driver, report, scenario.stages.front().duration);
    CapacitySearch search(peak_count(scenario), report.thresholds, report.own_host, simulated_trouble(report.groups));
    while (const std::optional<std::size_t> count = search.next()) {
        const Trial trial = trials.run(*count, search.is_verifying());
        if (driver.is_stopped()) break;
        const std::optional<std::string> failure = search.judge(trial);
        console.print(failure ? fmt::format("Did not hold: {}\n", *failure)
                              : fmt::format("Held: {} bots for {}\n", *count, in_seconds(trial.held.length)));
        StageReport stage{std::string(failure ? trial_failed : trial_held), *count, trial.held, trials.held_from()};
        stage.period.by_server.clear();
        report.stages.push_back(std::move(stage));
        if (failure && search.next()) trials.recover_from(trial);
    }
    report.capacity = search.result();
    report.total.overloaded = report.capacity->limit == Limit::generator;

    // Too high a load may cause an outage, which fails its trial. The search fails only if the server does not recover.
    driver.outage_watch().forget();
    if (!report.interrupted) driver.outage_watch().require_bots(driver.latest(), driver.elapsed());
    driver.finish();
}

}  // namespace farplane::bots
