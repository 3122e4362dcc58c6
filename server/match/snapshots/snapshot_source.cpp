#include "server/match/snapshots/snapshot_source.hpp"

#include <algorithm>
#include <iterator>

namespace farplane::match {

void SnapshotSource::add_events(Tick tick, std::span<const sim::Event> events) {
    // Old ones go a second's worth at a time, so that the rest are seldom moved.
    constexpr Ticks kept{sim::ticks_per_second};
    if (!events_.empty() && tick - events_.front().tick > 2 * kept) {
        first_event_ += std::erase_if(events_, [&](const sim::Event& event) { return tick - event.tick > kept; });
    }
    std::ranges::copy_if(events, std::back_inserter(events_), [](const sim::Event& event) {
        return sim::traits_of(event.kind).audience != sim::Audience::participants;
    });
}

void SnapshotSource::record(Tick tick, std::span<const sight::Contact> contacts, protocol::Shedding shedding,
                            ThreadPool& pool) {
    shedding_ = shedding;
    history_.record(tick, contacts, pool);
    layout_.lay_out(history_);

    if (turn_began_ && tick - *turn_began_ < protocol::packet_interval(shedding)) return;
    turn_began_ = tick;
    ++turn_;
    distant_.advance(history_, shedding == protocol::Shedding::none ? 1 : 0.5);
}

}  // namespace farplane::match
