#include "server/match/replication/snapshot_stream.hpp"

#include <algorithm>
#include <utility>

#include "shared/protocol/prefetch.hpp"

namespace farplane::match {
namespace {

// The headers of UDP, IP and ENet; and ENet's and the seal's for each message within.
constexpr std::size_t datagram_overhead = 32;
constexpr int message_overhead = 24;

// A client's credit is the bytes by which it is under its budget. Little can be saved up in a quiet spell, but a burst
// is paid back in full. The largest burst follows a respawn, when every contact is new.
constexpr int most_credit = 1000;
constexpr int most_debt = 12'000;

// Bytes a snapshot. The rate rises in a straight line from a small match to a large one.
int budget_among(std::size_t players) {
    constexpr int few = 128;
    constexpr int many = 1024;
    constexpr int kbit_among_few = 121;
    constexpr int kbit_among_many = 178;
    const int extra_players = static_cast<int>(std::clamp<std::size_t>(players, few, many)) - few;
    const int kbit = kbit_among_few + (kbit_among_many - kbit_among_few) * extra_players / (many - few);
    const int bytes_per_second = kbit * 1000 / 8;
    return bytes_per_second * protocol::snapshot_interval.count() / sim::ticks_per_second;
}

// Only the middle tier slows down for a client in debt: the near contacts decide fights, and the far ones would vanish.
std::uint32_t reduced_period_with(int credit) {
    const std::uint32_t usual = protocol::period_of(protocol::Tier::reduced);
    if (credit < -most_credit) return 4 * usual;
    return credit < 0 ? 2 * usual : usual;
}

}  // namespace

void SnapshotSource::record(Tick tick, std::span<const sight::Contact> contacts, std::size_t players) {
    history.record(tick, contacts);
    layout.lay_out(tick, history.newest());
    bytes_per_snapshot = budget_among(players);
}

void SnapshotStream::post(const sim::Event& event) {
    if (events_.size() == max_waiting_events) drop_events(1);
    events_.push_back(event);
}

void SnapshotStream::drop_events(std::ptrdiff_t count) {
    count = std::clamp<std::ptrdiff_t>(count, 0, std::ssize(events_));
    events_.erase(events_.begin(), events_.begin() + count);
    first_event_ = static_cast<std::uint16_t>(first_event_ + count);
}

void SnapshotStream::acknowledge(protocol::SnapshotAcks acks) {
    if (!acks_ || static_cast<std::int16_t>(acks.newest - acks_->newest) > 0) acks_ = acks;
}

void SnapshotStream::prefetch_for(const SnapshotSource& source) const {
    const ContactLayout& layout = source.layout;
    const auto end_of = [&](std::size_t count) { return count == 0 ? 0 : index_of(layout.ids[count - 1]) + 1; };
    baselines_.prefetch_for(end_of(layout.ship_count), end_of(layout.ids.size()));
    protocol::prefetch(&interest_);
}

void SnapshotStream::apply_acks(Tick now) {
    if (!acks_) return;
    const protocol::SnapshotAcks acks = *std::exchange(acks_, std::nullopt);
    Tick tick = protocol::widen_tick(acks.newest, now);
    // One bit for each snapshot, from the newest, which was always received.
    for (unsigned received = (static_cast<unsigned>(acks.earlier) << 1) | 1U; received != 0; received >>= 1) {
        if ((received & 1U) != 0) {
            if (const auto end = baselines_.acknowledge(tick))
                drop_events(static_cast<std::int16_t>(*end - first_event_));
        }
        tick = tick - protocol::snapshot_interval;
    }
}

void SnapshotStream::charge(std::size_t bytes) {
    credit_ = std::max(credit_ - static_cast<int>(bytes) - message_overhead, -most_debt);
}

std::span<std::byte> SnapshotStream::write(protocol::SnapshotHead& head, const Watcher& watcher, SnapshotSource& source,
                                           std::span<std::byte> buffer) {
    apply_acks(head.tick);
    const auto is_fresh = [&](const sim::Event& event) {
        return head.tick - event.tick <= protocol::SnapshotHead::max_event_age;
    };
    drop_events(std::ranges::find_if(events_, is_fresh) - events_.begin());
    const std::span<const sim::Event> events =
        std::span(events_).first(std::min(events_.size(), protocol::SnapshotHead::max_events));
    head.first_event = first_event_;
    head.events.assign(events.begin(), events.end());

    BitWriter bits(buffer);
    protocol::write_head(bits, head);
    if (bits.failed()) return {};

    credit_ = std::min(credit_ + source.bytes_per_snapshot, most_credit);
    interest_.select(source.layout, watcher, reduced_period_with(credit_), source.selection);
    baselines_.begin_snapshot(head.tick);
    for (const std::span<const ContactIndex> places : source.selection.tiers) {
        for (const ContactIndex place : places)
            source.history.prefetch_for(place, baselines_.age_of(source.layout.ids[place]));
    }
    for (const std::span<const ContactIndex> places : source.selection.tiers) write_tier(bits, places, source);
    baselines_.end_snapshot(static_cast<std::uint16_t>(first_event_ + events.size()));
    charge(bits.written().size() + datagram_overhead);
    return bits.written();
}

void SnapshotStream::write_tier(BitWriter& bits, std::span<const ContactIndex> places, SnapshotSource& source) {
    protocol::UpdateListWriter list(bits, source.layout.ship_count / (places.size() + 1));
    for (const ContactIndex place : places) {
        const EntityId id = source.layout.ids[place];
        const ContactHistory::Delta delta = source.history.delta(place, baselines_.age_of(id));
        if (delta.coded.bit_count > 0 && list.add(id, delta.age, delta.coded)) baselines_.add(id);
    }
    list.finish();
}

}  // namespace farplane::match
