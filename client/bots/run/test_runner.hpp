#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "client/bots/play/bot_scheduler.hpp"
#include "client/bots/report/report.hpp"
#include "client/bots/run/process.hpp"

namespace farplane::bots {

inline constexpr Duration interruption_check_interval = std::chrono::milliseconds(50);

// The bots that a run drives, and the clock that they live by: threads on the wall clock, or a test's own.
struct Generator {
    std::function<Time()> now;
    std::function<void(Time)> sleep_until;
    std::function<bool()> interrupted;
    std::function<void(const std::function<void(BotScheduler&)>& job)> for_each_scheduler;
};

// Takes a generator through one run, and adds what its bots measure to a report, second by second. The run stops early
// if it is interrupted, or once it is clear that no bot can get in.
class TestRunner {
public:
    // The run starts now. The report and the console must outlive it.
    TestRunner(Generator generator, Report& report, Console& console);

    // Call one of these, once. Both add the scenario's thresholds and the standard ones to the report.
    void play(const Scenario& scenario);

    // Searches up to the scenario's peak, and holds each load for as long as its first stage.
    void find_capacity(const Scenario& scenario);

private:
    void begin(const LoadStage& stage);
    Trial try_load(std::size_t count, Duration hold);
    Period watch(Duration length, bool ends_run = false);
    void wait_until(Time time);
    Period take_reading(Duration planned_time, bool ends_run);
    Measurements take_measurements(bool ends_run);
    void read_status();
    void check_for_outage(const Measurements& latest);
    void record_outage(std::string_view what, Duration at);
    void disconnect_bots();

    [[nodiscard]] bool is_stopped() const { return report_.interrupted || nobody_can_join_; }
    [[nodiscard]] std::size_t bots_present() const { return status_.playing + status_.churning; }

    Generator generator_;
    Report& report_;
    Console& console_;
    Time start_;
    Duration elapsed_{};   // by the plan, which the clock may be a little past
    Duration cpu_time_{};  // of the bots' threads, at the last reading
    std::size_t wanted_ = 0;
    BotStatus status_;
    std::optional<std::string> outage_;  // the first of the run, or of a search's present trial
    bool nobody_can_join_ = false;
};

}  // namespace farplane::bots
