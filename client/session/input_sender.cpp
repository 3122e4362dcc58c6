#include "client/session/input_sender.hpp"

#include <algorithm>

namespace farplane::session {
namespace {

// A packet goes out once it has an interval's worth of new inputs, or has waited nearly that long with fewer, or this
// long with none.
constexpr Duration early_by = std::chrono::milliseconds(3);
constexpr Duration keep_alive_interval = std::chrono::milliseconds(50);

// Besides the new ones. Older inputs would come too late to be used.
constexpr Ticks inputs_repeated{8};
static_assert(protocol::packet_interval(protocol::Shedding::last) + inputs_repeated ==
              Ticks(protocol::InputPacket::max_inputs));

}  // namespace

void InputSender::acknowledge(Tick newest, const Predictor& predictor, const MatchClock& clock, Time now,
                              std::vector<Duration>& delays) {
    if (!oldest_unacknowledged_) return;
    Tick& oldest = *oldest_unacknowledged_;
    oldest = std::clamp(oldest, predictor.next() - Predictor::max_lead, predictor.next());
    for (; oldest <= newest && oldest < predictor.next(); ++oldest) delays.push_back(now - clock.due(oldest));
}

std::optional<protocol::InputPacket> InputSender::packet_due(const Predictor& predictor, const MatchClock& clock,
                                                             Ticks interval, Time now) {
    const Duration input_wait = std::chrono::floor<std::chrono::milliseconds>(interval) - early_by;
    const Duration longest_wait = unsent_inputs_ > 0 ? input_wait : std::max(input_wait, keep_alive_interval);
    if (unsent_inputs_ < interval.count() && now - last_sent_ < longest_wait) return std::nullopt;

    // The stamp is the time of the previous packet, which is the earliest that a new input can have been due. The
    // server's echo then measures the wait on this machine as well as the link.
    protocol::InputPacket packet{.stamp = clock.stamp(last_sent_)};
    if (oldest_unacknowledged_) {
        const Tick end = predictor.next();
        const Tick first = std::clamp(*oldest_unacknowledged_, end - (interval + inputs_repeated), end);
        packet.first_tick = protocol::low_bits_of(first);
        for (Tick tick = first; tick != end; ++tick) packet.inputs[packet.input_count++] = predictor.input_at(tick);
    }
    last_sent_ = now;
    unsent_inputs_ = 0;
    return packet;
}

}  // namespace farplane::session
