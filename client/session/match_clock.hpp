#pragma once

#include <optional>

#include "client/session/delay_filter.hpp"
#include "shared/protocol/snapshot_head.hpp"

namespace farplane::session {

struct TickMoment {
    Tick tick;
    Fixed fraction;  // from 0 to below 1
};

// A client shows two times at once. Its own ship is at the predicted time, which is ahead of the server by as much as
// inputs need to arrive. The other ships are at the interpolated time, which is behind by as much as it takes to have a
// snapshot on either side.
class MatchClock {
public:
    explicit MatchClock(Time origin) : origin_(origin), now_(origin) {}

    // What a packet sends for the server to echo.
    [[nodiscard]] std::uint16_t stamp(Time time) const;

    // Call it only for the newest snapshot of an update. The older ones were delayed by the client, not by the link.
    void add_snapshot(Tick tick, const std::optional<protocol::Echo>& echo, Time now);

    // Losses are shares of recent datagrams, which go `interval` apart. Returns true if the predicted time jumped.
    bool advance(Time now, Ticks interval, double loss_up, double loss_down);

    // Whether the server has echoed a stamp. The times below mean nothing until then.
    [[nodiscard]] bool running() const { return !up_.empty(); }

    [[nodiscard]] TickMoment predicted_time() const { return moment_at(now_ - origin_ + up_.delay()); }
    [[nodiscard]] TickMoment interpolated_time() const { return moment_at(now_ - origin_ - down_.delay()); }
    [[nodiscard]] Duration view_lag() const { return up_.delay() + down_.delay(); }

    // When the predicted time reaches a tick.
    [[nodiscard]] Time due(Tick tick) const { return origin_ + server_time(tick) - up_.delay(); }

private:
    [[nodiscard]] Duration server_time(Tick tick) const { return std::chrono::ceil<Duration>(tick - first_tick_); }
    [[nodiscard]] TickMoment moment_at(Duration server_time) const;

    Time origin_;
    Time now_;
    Tick first_tick_;
    std::optional<std::uint16_t> last_echo_;
    DelayFilter up_;
    DelayFilter down_;
};

}  // namespace farplane::session
