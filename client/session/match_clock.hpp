#pragma once

#include <optional>

#include "client/session/delay_filter.hpp"
#include "shared/protocol/snapshot_head.hpp"

namespace farplane {

struct TickMoment {
    Tick tick;
    Fixed fraction;  // from 0 to below 1
};

// A client lives at two times. Its own ship is ahead of the server, by as much as its inputs need to get there in time.
// The other ships are behind, by as much as it takes to have a snapshot on either side.
class MatchClock {
public:
    explicit MatchClock(Time origin) : origin_(origin), now_(origin) {}

    // What a packet sends for the server to echo.
    [[nodiscard]] std::uint16_t stamp(Time time) const;

    // For the newest snapshot of each update only: the others waited for the client, and not for the link.
    void hear(Tick tick, const std::optional<Echo>& echo, Time now);

    // Losses are shares of recent datagrams. True if `own` jumped.
    bool advance(Time now, double loss_up, double loss_down);

    // Whether an echo has come, and with it all that follows.
    [[nodiscard]] bool running() const { return !up_.empty(); }

    [[nodiscard]] TickMoment own() const { return moment_at(now_ - origin_ + up_.delay()); }
    [[nodiscard]] TickMoment others() const { return moment_at(now_ - origin_ - down_.delay()); }
    [[nodiscard]] Duration view_lag() const { return up_.delay() + down_.delay(); }

    // How long before `others` reaches a snapshot's tick that snapshot has nearly always come.
    [[nodiscard]] Ticks lookahead() const { return lookahead_; }

    // When `own` reaches a tick.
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
    Ticks lookahead_{};
};

}  // namespace farplane
