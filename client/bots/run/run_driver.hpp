#pragma once

#include <functional>
#include <vector>

#include "client/bots/play/bot_scheduler.hpp"
#include "client/bots/report/report.hpp"
#include "client/bots/run/outage_watch.hpp"
#include "client/bots/run/process.hpp"

namespace farplane::bots {

inline constexpr Duration interruption_check_interval = std::chrono::milliseconds(50);

// The bots that a run drives, and the clock that they live by: threads on the wall clock, or a test's own.
struct Generator {
    std::function<Time()> now;
    std::function<void(Time)> sleep_until;
    std::function<bool()> interrupted;
    std::function<void(const std::function<void(BotScheduler&)>& job)> for_each_scheduler;

    // The rest may be empty. This gives what each server's metrics have shown since the last call.
    std::function<std::vector<ServerCounts>()> take_server_counts;

    // Gives the sum of this reading and those of the run's other generators. Throws Failure if one is lost.
    std::function<Reading(const Reading& own)> pool;

    // Is told of each reading, after the report has it.
    std::function<void(const Reading& own, const Report& so_far, std::size_t wanted)> publish;
};

// Sets a generator's load, and adds what its bots measure to a report, second by second. The run stops early if it is
// interrupted, if no bot can get in, or if the servers are gone for good.
//
// All that it decides follows from pooled readings and planned times. So the generators of one run, each with a driver
// of its own, take the same steps without a leader.
class RunDriver {
public:
    // The run starts now. The report, which must have its servers, and the console must outlive it.
    RunDriver(Generator generator, Report& report, Console& console);

    void begin(const LoadStage& stage);

    // Waits until the next whole second, or until `end` if that is sooner, and takes a reading.
    Period step(Duration end, bool ends_run = false);

    // Steps for that long, unless the run stops.
    Period watch(Duration length);

    // Lets the bots leave, and adds the outages to the report. Returns the outcome of the waits that were still open,
    // which the report's total and series then have too.
    Period finish();

    [[nodiscard]] bool is_stopped() const { return report_.was_cut_short() || nobody_can_join_; }
    [[nodiscard]] Duration elapsed() const { return elapsed_; }  // by the plan, which the clock may be a little past
    [[nodiscard]] const Reading& latest() const { return latest_; }
    [[nodiscard]] OutageWatch& outage_watch() { return outage_watch_; }

private:
    [[nodiscard]] bool wait_until(Time time) const;
    [[nodiscard]] Reading read_bots(bool ends_run);
    [[nodiscard]] std::vector<BotStatus> read_status() const;
    [[nodiscard]] Reading pooled(const Reading& own);
    void record(const Reading& reading, Duration until);

    Generator generator_;
    Report& report_;
    Console& console_;
    OutageWatch outage_watch_;
    Time start_;
    Time last_read_;
    Duration elapsed_{};
    Duration cpu_time_{};  // of the bots' threads, at the last reading
    std::size_t wanted_ = 0;
    Reading latest_;
    bool nobody_can_join_ = false;
};

}  // namespace farplane::bots
