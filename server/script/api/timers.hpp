#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "server/script/sandbox/sandbox.hpp"

namespace farplane::script {

enum class TimerId : std::uint32_t {};

struct Timer {
    TimerId id{};
    Reference callback{};     // a function, or the thread of one that waits
    bool is_waiting = false;  // which of those
    std::int64_t period = 0;  // in ticks; 0 if it runs once
    std::int64_t due = 0;
};

// What a script is waiting for. Time here is the number of steps since the script began, so a pause stops it.
class Timers {
public:
    static constexpr std::size_t limit = 32'768;

    // It is due in so many ticks, and at the soonest in the next.
    TimerId add(Timer timer, std::int64_t delay);

    // Returns it, for the caller to release its callback.
    Timer remove(TimerId id);

    void advance() { ++now_; }

    [[nodiscard]] bool has_due() const { return !queue_.empty() && queue_.begin()->first <= now_; }

    // The one that is due first, and of those the oldest. It is set again if it has a period, and otherwise removed.
    [[nodiscard]] Timer take_due();

    [[nodiscard]] std::int64_t now() const { return now_; }
    [[nodiscard]] bool is_full() const { return timers_.size() >= limit; }

private:
    std::map<TimerId, Timer> timers_;
    std::set<std::pair<std::int64_t, TimerId>> queue_;
    std::int64_t now_ = 0;
    std::uint32_t next_id_ = 0;
};

}  // namespace farplane::script
