#include "client/bots/run/run_driver.hpp"

#include <algorithm>
#include <utility>

#include "client/bots/report/summary.hpp"
#include "shared/system/error.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

constexpr Duration longest_goodbye = 2s;

// While the bots leave, the run is over. Only the outcome of the waits that were open at its end still belongs to it.
void keep_outcome_of_open_waits(Measurements& leaving) {
    Measurements kept{.refusals = leaving.refusals, .drops = leaving.drops};
    kept.counts.refused = leaving.counts.refused;
    kept.counts.dropped = leaving.counts.dropped;
    kept.counts.snapshots_sent = leaving.counts.snapshots_sent;
    kept.counts.snapshots_due_us = leaving.counts.snapshots_due_us;
    leaving = std::move(kept);
}

void learn_of(ServerReport& server, const BotStatus& status) {
    if (server.name.empty()) server.name = status.server_name;
    if (!server.key) server.key = status.server_key;
    if (server.mode.empty()) server.mode = status.mode;
}

}  // namespace

RunDriver::RunDriver(Generator generator, Report& report, Console& console)
    : generator_(std::move(generator)),
      report_(report),
      console_(console),
      outage_watch_(report),
      start_(generator_.now()),
      last_read_(start_) {}

void RunDriver::begin(const LoadStage& stage) {
    generator_.for_each_scheduler(
        [&](BotScheduler& scheduler) { scheduler.begin_stage(stage, wanted_, start_ + elapsed_); });
    wanted_ = stage.count;
}

Period RunDriver::step(Duration end, bool ends_run) {
    const Duration next_second = std::chrono::floor<std::chrono::seconds>(elapsed_) + 1s;
    const Duration planned = std::min(next_second, end);
    const bool interrupted = !wait_until(start_ + planned);
    const Duration until = interrupted ? generator_.now() - start_ : planned;

    Reading own = read_bots(interrupted || (ends_run && until == end));
    own.interrupted = interrupted;
    record(pooled(own), until);
    if (generator_.publish) generator_.publish(own, report_, wanted_);
    return latest_.period;
}

Period RunDriver::watch(Duration length) {
    Period period;
    const Duration end = elapsed_ + length;
    while (elapsed_ < end && !is_stopped()) period.append(step(end));
    return period;
}

// False if it was interrupted.
bool RunDriver::wait_until(Time time) const {
    while (!generator_.interrupted()) {
        if (generator_.now() >= time) return true;
        generator_.sleep_until(std::min(time, generator_.now() + interruption_check_interval));
    }
    return false;
}

// Rates are over the time that has really passed, which may be a little more than was planned.
Reading RunDriver::read_bots(bool ends_run) {
    Reading reading;
    Period& period = reading.period;
    Duration cpu_time{};
    generator_.for_each_scheduler([&](BotScheduler& scheduler) {
        if (ends_run) scheduler.add_open_waits(generator_.now());
        reading += Reading{scheduler.take_measurements(), scheduler.status()};
        cpu_time += thread_cpu_time();
    });
    period.measured.counts.generator_cpu_us = whole_micros(cpu_time - std::exchange(cpu_time_, cpu_time));
    const Time now = generator_.now();
    period.length = now - std::exchange(last_read_, now);

    if (!generator_.take_server_counts) return reading;
    const std::vector<ServerCounts> watched = generator_.take_server_counts();
    for (std::size_t server = 0; server < watched.size(); ++server) {
        period.measured.server += watched[server];
        period.by_server[server].server = watched[server];
    }
    return reading;
}

std::vector<BotStatus> RunDriver::read_status() const {
    Reading reading;
    generator_.for_each_scheduler(
        [&](const BotScheduler& scheduler) { reading += Reading{.servers = scheduler.status()}; });
    return reading.servers;
}

// Without one of its generators, the run is no longer the one that was asked for.
Reading RunDriver::pooled(const Reading& own) {
    if (!generator_.pool) return own;
    try {
        return generator_.pool(own);
    } catch (const Failure& error) {
        generator_.pool = nullptr;
        report_.interrupted = true;
        report_.stopped_early = error.what();
        return own;
    }
}

void RunDriver::record(const Reading& reading, Duration until) {
    latest_ = reading;
    report_.total.append(reading.period);
    report_.series.add(std::exchange(elapsed_, until), reading.period);
    if (reading.interrupted) report_.interrupted = true;
    for (std::size_t i = 0; i < reading.servers.size(); ++i) learn_of(report_.servers[i], reading.servers[i]);

    outage_watch_.observe(reading, elapsed_);
    if (wanted_ > 0 && outage_watch_.are_all_gone(elapsed_) && !is_stopped())
        report_.stopped_early = "every bot had lost its session, and none could get back in";

    const BotStatus status = reading.status();
    const Counts& so_far = report_.total.measured.counts;
    const bool may_yet_join = status.downloading > 0 || (status.connecting > 0 && elapsed_ <= net::connect_timeout);
    nobody_can_join_ = so_far.joined == 0 && so_far.refused > 0 && !may_yet_join;
    if (!nobody_can_join_) console_.progress(progress_text(elapsed_, status.playing, wanted_, reading.period, so_far));
}

// A bot whose answer is overdue stays until it has one or gives up, which settles what became of it.
Period RunDriver::finish() {
    const Time deadline = generator_.now() + final_answer_wait + longest_goodbye;
    const auto are_any_in_sessions = [&] { return Reading{.servers = read_status()}.status().in_sessions > 0; };
    begin({.ramp = 0s});
    while (are_any_in_sessions() && generator_.now() < deadline && !nobody_can_join_)
        generator_.sleep_until(generator_.now() + bot_interval);

    Period outcome = pooled(read_bots(false)).period;
    outcome.length = {};
    keep_outcome_of_open_waits(outcome.measured);
    for (auto& [name, share] : outcome.by_group) keep_outcome_of_open_waits(share);
    for (Measurements& share : outcome.by_server) keep_outcome_of_open_waits(share);
    report_.total.append(outcome);
    if (!report_.series.slices.empty()) report_.series.slices.back().measured += outcome.measured;

    outage_watch_.observe_leaving(outcome, latest_, elapsed_);
    for (std::string& outage : outage_watch_.outages()) report_.failures.push_back(std::move(outage));
    return outcome;
}

}  // namespace farplane::bots
