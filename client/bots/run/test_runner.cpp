#include "client/bots/run/test_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/bots/measure/disconnects.hpp"
#include "client/bots/report/summary.hpp"
#include "client/bots/report/verdict.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

// A stage this long has enough samples to mark the whole run as overloaded.
constexpr Duration shortest_judged_stage = 5s;

// It is an outage when no bot has had a snapshot for this long. A session reconnects after three seconds, so readings a
// second apart also catch a server that crashed and was restarted at once.
constexpr Duration shortest_outage = 2s;

constexpr Duration longest_goodbye = 2s;

// In a capacity search: how long the bots have to get in, and then to meet.
constexpr Duration longest_arrival = 20s;
constexpr Duration settling_time = 2s;

// While the bots leave, the run is over. Only the outcome of the waits that were open at its end still belongs to it.
Measurements outcome_of_open_waits(const Measurements& leaving) {
    Measurements kept{.refusals = leaving.refusals, .drops = leaving.drops};
    kept.counts.refused = leaving.counts.refused;
    kept.counts.dropped = leaving.counts.dropped;
    kept.counts.snapshots_sent = leaving.counts.snapshots_sent;
    kept.counts.snapshots_due_us = leaving.counts.snapshots_due_us;
    return kept;
}

}  // namespace

TestRunner::TestRunner(Generator generator, Report& report, Console& console)
    : generator_(std::move(generator)), report_(report), console_(console), start_(generator_.now()) {}

void TestRunner::play(const Scenario& scenario) {
    add_thresholds(report_, scenario.thresholds);
    add_standard_thresholds(report_);
    for (const LoadStage& stage : scenario.stages) {
        if (is_stopped()) break;
        if (scenario.stages.size() > 1) console_.print(fmt::format("Stage: {}\n", stage.name));
        begin(stage);
        const bool is_last = &stage == &scenario.stages.back();
        const Period period = watch(stage.duration, is_last);
        report_.stages.push_back({stage.name, stage.count, period});
        if (period.overloaded && period.length >= shortest_judged_stage) report_.total.overloaded = true;
    }
    if (is_overloaded(report_.total.measured)) report_.total.overloaded = true;
    disconnect_bots();
}

void TestRunner::find_capacity(const Scenario& scenario) {
    add_thresholds(report_, scenario.thresholds);
    add_search_thresholds(report_, scenario.groups);
    CapacitySearch search(peak_count(scenario), report_.thresholds, report_.own_host);
    while (const std::optional<std::size_t> count = search.next()) {
        const Trial trial = try_load(*count, scenario.stages.front().duration);
        if (is_stopped()) break;
        const std::optional<std::string> failure = search.judge(trial);
        console_.print(failure ? fmt::format("Did not hold: {}\n", *failure) : fmt::format("Held: {} bots\n", *count));
        report_.stages.push_back({failure ? "did not hold" : "held", *count, trial.held});
    }
    report_.capacity = search.result();
    report_.total.overloaded = search.result().limit == Limit::generator;

    // Too high a load may cause an outage, which fails its trial. The search fails only if the server does not recover.
    outage_.reset();
    if (status_.in_match + status_.churning == 0) record_outage("no bot was left in the match", elapsed_);
    disconnect_bots();
}

void TestRunner::begin(const LoadStage& stage) {
    generator_.for_each_scheduler(
        [&](BotScheduler& scheduler) { scheduler.begin_stage(stage, wanted_, start_ + elapsed_); });
    wanted_ = stage.count;
}

Trial TestRunner::try_load(std::size_t count, Duration hold) {
    const LoadStage stage{.count = count, .duration = longest_arrival};
    const Duration ramp = ramp_of(stage, wanted_);
    begin(stage);
    Period whole = watch(ramp + settling_time);
    const auto are_arriving = [&] { return status_.in_sessions > status_.playing + status_.churning; };
    while (are_arriving() && whole.length < longest_arrival && !is_stopped()) whole.append(watch(settling_time));

    const std::size_t present_at_start = bots_present();
    outage_.reset();
    Period held = watch(hold);

    // A stall is measured when it ends, so the trial waits for one that has begun.
    while (status_.silence >= overdue_snapshot_wait && !outage_ && !is_stopped()) {
        held.append(watch(overdue_snapshot_wait));
    }
    whole.append(held);
    return {.asked = count,
            .playing = std::min(present_at_start, bots_present()),
            .refusals = whole.measured.refusals,
            .held = held,
            .outage = outage_};
}

Period TestRunner::watch(Duration length, bool ends_run) {
    Period period;
    const Duration end = elapsed_ + length;
    while (elapsed_ < end && !is_stopped()) {
        const Duration next_second = std::chrono::floor<std::chrono::seconds>(elapsed_) + 1s;
        const Duration until = std::min(next_second, end);
        wait_until(start_ + until);
        if (report_.interrupted) {
            period.append(take_reading(generator_.now() - start_, true));
        } else {
            period.append(take_reading(until, ends_run && until == end));
        }
    }
    period.overloaded = is_overloaded(period.measured);
    return period;
}

void TestRunner::wait_until(Time time) {
    while (generator_.now() < time) {
        if (generator_.interrupted()) {
            report_.interrupted = true;
            return;
        }
        generator_.sleep_until(std::min(time, generator_.now() + interruption_check_interval));
    }
}

// Rates are over the time that has really passed, which may be a little more than was planned.
Period TestRunner::take_reading(Duration planned_time, bool ends_run) {
    Period latest{.measured = take_measurements(ends_run)};
    latest.length = generator_.now() - start_ - report_.total.length;
    report_.total.append(latest);
    report_.series.add(elapsed_, latest);
    elapsed_ = planned_time;

    read_status();
    check_for_outage(latest.measured);
    const Counts& so_far = report_.total.measured.counts;
    const bool may_yet_join = status_.downloading > 0 || (status_.connecting > 0 && elapsed_ <= net::connect_timeout);
    nobody_can_join_ = so_far.joined == 0 && so_far.refused > 0 && !may_yet_join;
    if (!nobody_can_join_) console_.progress(progress_text(elapsed_, status_.playing, wanted_, latest, so_far));
    return latest;
}

Measurements TestRunner::take_measurements(bool ends_run) {
    Measurements measured;
    Duration cpu_time{};
    generator_.for_each_scheduler([&](BotScheduler& scheduler) {
        if (ends_run) scheduler.add_open_waits(generator_.now());
        measured += scheduler.take_measurements();
        cpu_time += thread_cpu_time();
    });
    measured.counts.generator_cpu_us = whole_micros(cpu_time - cpu_time_);
    cpu_time_ = cpu_time;
    return measured;
}

void TestRunner::read_status() {
    status_ = {};
    generator_.for_each_scheduler([&](const BotScheduler& scheduler) { status_ += scheduler.status(); });
    if (report_.server_name.empty()) report_.server_name = status_.server_name;
    if (!report_.server_key) report_.server_key = status_.server_key;
}

void TestRunner::check_for_outage(const Measurements& latest) {
    const bool lost_a_bot = latest.counts.dropped + latest.counts.refused > 0;
    if (status_.silence >= shortest_outage) {
        record_outage("the server stopped answering", elapsed_ - *status_.silence);
    } else if (has_shut_down(latest.drops)) {
        record_outage("the server shut down", elapsed_);
    } else if (lost_a_bot && status_.in_match + status_.churning == 0) {
        record_outage("no bot was left in the match", elapsed_);
    }
}

void TestRunner::record_outage(std::string_view what, Duration at) {
    if (outage_ || report_.total.measured.counts.joined == 0) return;
    outage_ = fmt::format("{} {} into the run", what, in_seconds(at));
}

// A bot whose answer is overdue stays until it has one or gives up, which settles what became of it.
void TestRunner::disconnect_bots() {
    const BotStatus at_end = status_;
    const Time deadline = generator_.now() + final_answer_wait + longest_goodbye;
    begin({.ramp = 0s});
    while (status_.in_sessions > 0 && generator_.now() < deadline && !nobody_can_join_) {
        generator_.sleep_until(generator_.now() + bot_interval);
        read_status();
    }

    const Period outcome{.measured = outcome_of_open_waits(take_measurements(false))};
    report_.total.append(outcome);
    if (!report_.series.slices.empty()) report_.series.slices.back().append(outcome);
    if (!report_.stages.empty() && !report_.capacity) report_.stages.back().period.append(outcome);

    const Counts& lost = outcome.measured.counts;
    if (lost.dropped + lost.refused > 0 && lost.dropped >= at_end.in_match) {
        record_outage("the server stopped answering", elapsed_ - at_end.silence.value_or(0s));
    }
    if (outage_) report_.failures.push_back(*outage_);
}

}  // namespace farplane::bots
