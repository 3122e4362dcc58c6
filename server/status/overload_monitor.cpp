#include "server/status/overload_monitor.hpp"

#include <algorithm>
#include <utility>

namespace farplane::status {

void OverloadMonitor::Tally::add(const Tally& other) {
    due += other.due;
    late += other.late;
    skipped += other.skipped;
}

void OverloadMonitor::record(Time now, std::uint64_t ticks_run, std::uint64_t ticks_skipped, Ticks packet_interval) {
    const auto with_snapshots = static_cast<std::uint64_t>(packet_interval.count());
    const std::uint64_t late = ticks_run - std::min(ticks_run, with_snapshots);
    late_ticks_ += late;
    in_window_.add({.due = ticks_run + ticks_skipped, .late = late, .skipped = ticks_skipped});

    if (!window_began_) window_began_ = now;
    if (now - *window_began_ < window) return;
    judge(now, std::exchange(in_window_, {}));
    window_began_ = now;
}

void OverloadMonitor::judge(Time now, const Tally& tally) {
    const bool too_many = 100 * (tally.late + tally.skipped) > tolerated_percent * tally.due;
    if (!overload_) {
        if (!too_many) return;
        overload_ = {.began = *window_began_, .last_seen = now, .last_logged = now};
        return warn("overloaded", tally);
    }

    overload_->unlogged.add(tally);
    if (too_many) {
        overload_->last_seen = now;
        if (now - overload_->last_logged < reminder_interval) return;
        overload_->last_logged = now;
        warn("still_overloaded", std::exchange(overload_->unlogged, {}));
    } else if (now - overload_->last_seen >= recovery_time) {
        log_.info("overload_over", {{"seconds", (overload_->last_seen - overload_->began) / std::chrono::seconds(1)}});
        overload_.reset();
    }
}

void OverloadMonitor::warn(std::string_view event, const Tally& tally) const {
    log_.warning(event, {{"ticks_due", tally.due},
                         {"late", tally.late},
                         {"skipped", tally.skipped},
                         {"cure", "give the server a core of its own, or lower max_players or fill"}});
}

}  // namespace farplane::status
