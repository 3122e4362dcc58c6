#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "server/log/log.hpp"
#include "shared/sim/tick.hpp"
#include "shared/system/clock.hpp"

namespace farplane::status {

// Says in the log when the server cannot run its ticks on time, whether it has too much work or too little CPU.
//
// After a short stall the match catches up, but sends snapshots only for the last ticks: the others are late. After a
// longer one it skips ticks for good. The server is overloaded while too many ticks are late or skipped.
class OverloadMonitor {
public:
    static constexpr Duration window = std::chrono::seconds(5);  // Each is judged as a whole.
    static constexpr std::uint64_t tolerated_percent = 5;
    static constexpr Duration reminder_interval = std::chrono::minutes(1);
    static constexpr Duration recovery_time = std::chrono::seconds(30);

    explicit OverloadMonitor(const log::Log& log) : log_(log) {}

    // After each update of the match, with the ticks that it ran and skipped. Each client has one snapshot in an
    // interval.
    void record(Time now, std::uint64_t ticks_run, std::uint64_t ticks_skipped, Ticks packet_interval);

    [[nodiscard]] std::uint64_t late_ticks() const { return late_ticks_; }

private:
    struct Tally {
        std::uint64_t due = 0;
        std::uint64_t late = 0;
        std::uint64_t skipped = 0;

        void add(const Tally& other);
    };

    struct Overload {
        Time began;
        Time last_seen;
        Time last_logged;
        Tally unlogged;
    };

    void judge(Time now, const Tally& tally);
    void warn(std::string_view event, const Tally& tally) const;

    const log::Log& log_;
    std::optional<Time> window_began_;
    Tally in_window_;
    std::optional<Overload> overload_;
    std::uint64_t late_ticks_ = 0;
};

}  // namespace farplane::status
