#pragma once

#include <optional>
#include <vector>

#include "client/session/match_clock.hpp"
#include "client/session/predictor.hpp"
#include "shared/protocol/input_packet.hpp"

namespace farplane::session {

// Decides when an input packet goes out, and which inputs it holds. Each input is repeated in every packet until the
// server acknowledges it, so one lost packet loses nothing.
class InputSender {
public:
    explicit InputSender(Time now) : last_sent_(now) {}

    // The predictor has flown one more input from the pilot.
    void add_input() { ++unsent_inputs_; }

    // The inputs before this tick are too late to be worth sending.
    void restart_at(Tick tick) { oldest_unacknowledged_ = tick; }

    // The server has every input up to `newest`. Appends how long each new one took, from when it was due.
    void acknowledge(Tick newest, const Predictor& predictor, const MatchClock& clock, Time now,
                     std::vector<Duration>& delays);

    // A packet with its stamp and its inputs, if one is due. They go `interval` apart.
    [[nodiscard]] std::optional<protocol::InputPacket> packet_due(const Predictor& predictor, const MatchClock& clock,
                                                                  Ticks interval, Time now);

private:
    Time last_sent_;
    int unsent_inputs_ = 0;
    std::optional<Tick> oldest_unacknowledged_;
};

}  // namespace farplane::session
