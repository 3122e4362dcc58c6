#include "server/match/connections/input_queue.hpp"

namespace farplane::match {

bool InputQueue::add(const protocol::InputPacket& packet, Tick now) {
    bool in_reach = true;
    Tick tick = protocol::widen_tick(packet.first_tick, now);
    for (const sim::Input& input : std::span(packet.inputs).first(packet.input_count)) {
        in_reach &= tick < now + depth;
        if (in_reach && tick >= now) slots_[tick.raw % slots_.size()] = input;
        newest_ = tick;
        ++tick;
    }
    return in_reach;
}

const sim::Input& InputQueue::take(Tick now) {
    std::optional<sim::Input>& slot = slots_[now.raw % slots_.size()];
    if (slot) {
        current_ = *slot;
        slot.reset();
        repeats_ = {};
        return current_;
    }

    last_guess_ = now;
    if (repeats_ < longest_repeat) {
        ++repeats_;
    } else {
        current_ = {};
    }
    return current_;
}

}  // namespace farplane::match
