#include "server/match/snapshots/snapshot_stream.hpp"

#include <algorithm>
#include <utility>

#include "shared/protocol/prefetch.hpp"

namespace farplane::match {

SnapshotStream::SnapshotStream(const SnapshotSource& source, std::uint32_t stagger)
    : source_(&source),
      next_event_(source.events_end()),
      next_slices_{source.distant().carousels()[0]->first_cursor(), source.distant().carousels()[1]->first_cursor()},
      interest_(stagger) {}

void SnapshotStream::receive(const protocol::InputPacket& packet) {
    wants_flight_ |= packet.wants_flight;
    if (!packet.acks) return;
    if (!acks_ || static_cast<std::int16_t>(packet.acks->newest - acks_->newest) > 0) acks_ = packet.acks;
}

void SnapshotStream::prefetch_own_state() const {
    protocol::prefetch(std::as_bytes(std::span(this, 1)).first(sizeof(SnapshotStream) - Baselines::record_bytes));
}

void SnapshotStream::prefetch_lists() const {
    interest_.prefetch();
    baselines_.prefetch_for(source_->history().tick());
}

std::span<std::byte> SnapshotStream::write(const Watcher& watcher, const std::optional<OwnShip>& own,
                                           const SnapshotAllowance& allowance, SnapshotScratch& scratch,
                                           std::span<std::byte> buffer) {
    protocol::SnapshotHead& head = scratch.head;
    apply_acks(head.tick);
    Baselines::Sent& sent = baselines_.begin_snapshot(head.tick, source_->turn());
    interest_.select(*source_, watcher, allowance.detail, scratch.search, sent.lists);
    for (const protocol::IdList& list : sent.lists) scratch.codes.prefetch_for(list);

    add_witnessed_events(watcher.self, head);
    sent.events_end = events_.fill_in(head);
    head.own.reset();
    if (own) head.own = own_state(*own, head.tick);
    last_snapshot_ = head.tick;

    BitWriter bits(buffer);
    protocol::write_head(bits, head);
    if (bits.failed()) return {};
    for (const protocol::Tier tier : protocol::listed_tiers) {
        // A byte is kept for the lists that follow, which need a bit each to say that they are empty.
        const std::size_t end = std::min(std::max(allowance.bytes, bits.written().size() + 2), buffer.size()) - 1;
        write_list(bits, tier, sent.lists[index_of(tier)], scratch.codes, 8 * end);
    }
    protocol::pad_to_byte(bits);
    return buffer.first(append_slices(buffer, bits.written().size(), allowance, scratch.codes, sent));
}

void SnapshotStream::apply_acks(Tick now) {
    if (!acks_) return;
    const protocol::SnapshotAcks acks = *std::exchange(acks_, std::nullopt);
    Tick tick = protocol::widen_tick(acks.newest, now);
    // One bit for each snapshot, from the newest, which was always received.
    for (unsigned received = (static_cast<unsigned>(acks.earlier) << 1) | 1U; received != 0; received >>= 1) {
        const Baselines::Sent* sent = (received & 1U) != 0 ? baselines_.acknowledge(tick) : nullptr;
        if (sent != nullptr) events_.acknowledge(sent->events_end);
        tick = tick - protocol::snapshot_interval;
    }
}

void SnapshotStream::add_witnessed_events(EntityId self, protocol::SnapshotHead& head) {
    head.passing_events.clear();
    for (const sim::Event& event : source_->events_from(next_event_)) {
        const bool is_for_everyone = sim::traits_of(event.kind).audience == sim::Audience::everyone;
        if (!is_for_everyone && !interest_.witnesses(event.position)) continue;
        if (self != EntityId::none && (event.actor == self || event.subject == self)) continue;
        if (is_for_everyone || interest_.witnesses_everything()) {
            events_.post(event);
        } else if (head.passing_events.size() < protocol::SnapshotHead::max_passing_events) {
            head.passing_events.push_back(event);
        }
    }
    next_event_ = source_->events_end();
}

// The server knows of nearly every wrong prediction before the client does: it had to guess an input, or it moved the
// ship itself. For the rest, the client asks when a hash is not as it expected.
protocol::OwnState SnapshotStream::own_state(const OwnShip& own, Tick now) {
    const bool is_first = !last_snapshot_;
    const bool has_guessed = last_snapshot_ && own.last_guess && *own.last_guess >= *last_snapshot_;
    const bool has_asked = std::exchange(wants_flight_, false);
    if (is_first || has_guessed || has_asked || !protocol::is_undisturbed(last_status_, own.status)) {
        flight_needed_ = now;
    }
    if (is_first || own.status != last_status_) status_needed_ = now;
    last_status_ = own.status;

    protocol::OwnState state{.flight = protocol::hash_of(own.flight), .newest_input = own.newest_input};
    if (!baselines_.has_acknowledged_since(flight_needed_)) state.flight = own.flight;
    if (!baselines_.has_acknowledged_since(status_needed_)) state.status = own.status;
    return state;
}

// A list that would pass `end_bit` loses members until it fits. That is rare but for the first snapshots on a slow
// link, when every member has to be sent whole.
void SnapshotStream::write_list(BitWriter& bits, protocol::Tier tier, protocol::IdList& members, CodeCache& codes,
                                std::size_t end_bit) const {
    const protocol::ListBaseline baseline =
        members.size() > 0 ? baselines_.baseline_for(tier) : protocol::ListBaseline{};
    const protocol::FindOrigin find_origin = [this, tier](EntityId id) {
        return baselines_.origin_for(id, tier, source_->distant().is_slow());
    };
    for (const BitWriter before = bits; protocol::write_list_header(bits, members, baseline); bits = before) {
        protocol::DeltaBases bases;
        protocol::write_members(bits, tier, members, baseline, find_origin, bases);
        codes.write_deltas(bits, tier, members, bases);
        if (!bits.failed() && bits.bits_written() <= end_bit) return;
        members.truncate(members.size() * 3 / 4);
    }
}

// Returns the snapshot's new size. Slices are too large for what a slow link has to spare in any one snapshot, so there
// they wait for a short one, and are paid for over the next few.
std::size_t SnapshotStream::append_slices(std::span<std::byte> buffer, std::size_t size,
                                          const SnapshotAllowance& allowance, CodeCache& codes, Baselines::Sent& sent) {
    const std::optional<double> share = allowance.distant_bytes;
    slice_credit_ = share ? std::min(slice_credit_ + *share, *share) : 0;

    for (std::size_t i = 0; const SliceCarousel* carousel : source_->distant().carousels()) {
        SliceCarousel::Cursor& cursor = next_slices_[i++];
        for (; const SliceCarousel::Slice* slice = carousel->due_at(cursor); ++cursor) {
            if (slice_credit_ < 0 || sent.slice_count == sent.slices.size()) return size;
            const std::uint32_t known = baselines_.edition_of(slice->id);
            const std::uint32_t age = slice->edition - known;
            if (age == 0) continue;

            const bool has_baseline = known > 0 && age < protocol::editions_remembered;
            const std::span<const std::byte> bytes = codes.slice_bytes(*slice, has_baseline ? age : 0);
            const bool is_first_after_short_lists = sent.slice_count == 0 && size <= allowance.bytes / 2;
            if (size + bytes.size() > (is_first_after_short_lists ? buffer.size() : allowance.bytes)) return size;
            std::ranges::copy(bytes, buffer.subspan(size).begin());
            size += bytes.size();
            if (share) slice_credit_ -= static_cast<double>(bytes.size());
            sent.slices[sent.slice_count++] = {slice->id, slice->edition};
        }
    }
    return size;
}

}  // namespace farplane::match
