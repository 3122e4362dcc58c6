#include "client/session/match_clock.hpp"

#include <utility>

namespace farplane::session {
namespace {

using std::chrono::milliseconds;

constexpr Duration half_tick = std::chrono::ceil<Duration>(Ticks(1)) / 2;

constexpr double noticeable_loss = 0.005;
constexpr double heavy_loss = 0.1;

// How many lost packets in a row to leave time for.
int spare_packets(double loss) {
    if (loss > heavy_loss) return 2;
    if (loss > noticeable_loss) return 1;
    return 0;
}

}  // namespace

std::uint16_t MatchClock::stamp(Time time) const {
    return static_cast<std::uint16_t>(std::chrono::floor<milliseconds>(time - origin_).count());
}

void MatchClock::add_snapshot(Tick tick, const std::optional<protocol::Echo>& echo, Time now) {
    if (down_.empty()) first_tick_ = tick;
    down_.add(now - origin_ - server_time(tick));

    if (!echo || echo->stamp == last_echo_) return;
    last_echo_ = echo->stamp;
    const milliseconds age(static_cast<std::uint16_t>(stamp(now) - echo->stamp));
    const Duration sent = std::chrono::floor<milliseconds>(now - origin_) - age;
    const Duration arrived = server_time(tick - echo->held);
    up_.add(arrived - sent);
}

bool MatchClock::advance(Time now, Ticks interval, double loss_up, double loss_down) {
    const Duration elapsed = now - std::exchange(now_, now);
    if (!running()) return false;
    const Ticks lookahead = interval * (1 + spare_packets(loss_down));
    const Ticks input_slack = interval * spare_packets(loss_up);
    down_.advance(elapsed, std::chrono::ceil<Duration>(lookahead) + half_tick);
    return up_.advance(elapsed, std::chrono::ceil<Duration>(input_slack) + half_tick);
}

TickMoment MatchClock::moment_at(Duration server_time) const {
    const auto whole = std::chrono::floor<std::chrono::duration<std::int64_t, Ticks::period>>(server_time);
    const auto rest = server_time - whole;
    const decltype(rest) one_tick = Ticks(1);
    return {.tick = first_tick_ + Ticks(static_cast<std::int32_t>(whole.count())),
            .fraction = Fixed::ratio(rest.count(), one_tick.count())};
}

}  // namespace farplane::session
