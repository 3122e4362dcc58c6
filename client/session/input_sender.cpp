#include "client/session/input_sender.hpp"

#include <algorithm>

namespace farplane::session {
namespace {

// A packet goes out once it has this many new inputs, or has waited this long with fewer, or this long with none.
constexpr int inputs_per_packet = 2;
constexpr Duration longest_input_wait = std::chrono::milliseconds(30);
constexpr Duration keep_alive_interval = std::chrono::milliseconds(50);

}  // namespace

void InputSender::acknowledge(Tick newest, const Predictor& predictor, const MatchClock& clock, Time now,
                              std::vector<Duration>& delays) {
    if (!oldest_unacknowledged_) return;
    Tick& oldest = *oldest_unacknowledged_;
    oldest = std::clamp(oldest, predictor.next() - Predictor::max_lead, predictor.next());
    for (; oldest <= newest && oldest < predictor.next(); ++oldest) delays.push_back(now - clock.due(oldest));
}

std::optional<protocol::InputPacket> InputSender::packet_due(const Predictor& predictor, const MatchClock& clock,
                                                             Time now) {
    const Duration longest_wait = unsent_inputs_ > 0 ? longest_input_wait : keep_alive_interval;
    if (unsent_inputs_ < inputs_per_packet && now - last_sent_ < longest_wait) return std::nullopt;

    // The stamp is the time of the previous packet, which is the earliest that a new input can have been due. The
    // server's echo then measures the wait on this machine as well as the link.
    protocol::InputPacket packet{.stamp = clock.stamp(last_sent_)};
    if (oldest_unacknowledged_) {
        const Tick end = predictor.next();
        const Tick first = std::clamp(*oldest_unacknowledged_, end - Ticks(protocol::InputPacket::max_inputs), end);
        packet.first_tick = protocol::low_bits_of(first);
        for (Tick tick = first; tick != end; ++tick) packet.inputs[packet.input_count++] = predictor.input_at(tick);
    }
    last_sent_ = now;
    unsent_inputs_ = 0;
    return packet;
}

}  // namespace farplane::session
