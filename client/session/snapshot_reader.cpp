#include "client/session/snapshot_reader.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace farplane::session {
namespace {

// A longer gap is an outage or a stall, and says nothing of how often single packets are lost.
constexpr int longest_counted_gap = 8;
constexpr double loss_memory = 256;  // snapshots

// Moves the bits along for a new snapshot: a one for the snapshot that was the newest, then a zero for each missing
// one.
std::uint8_t shifted_acks(std::uint8_t earlier, int missing) {
    if (missing >= std::numeric_limits<std::uint8_t>::digits) return 0;
    const int with_previous = earlier << 1 | 1;
    return static_cast<std::uint8_t>(with_previous << missing);
}

bool names_only_known_things(const protocol::SnapshotHead& head, const sim::Content& content) {
    const auto known_weapon = [&](const sim::Event& event) { return content.has(event.weapon); };
    const bool has_status = head.own && head.own->status;
    return (!has_status || content.has(head.own->status->ship_class)) &&
           std::ranges::all_of(head.events, known_weapon) && std::ranges::all_of(head.passing_events, known_weapon);
}

bool names_only_known_things(const protocol::ContactList& contacts, const sim::Content& content) {
    return std::ranges::all_of(contacts, [&](const protocol::WireContact& contact) {
        return contact.gone || sim::is_known_type(content, protocol::kind_of(contact), protocol::type_of(contact));
    });
}

}  // namespace

void SnapshotReader::start_round(std::uint8_t number) {
    round_ = number;
    history_.clear();
    tracks_.clear();
    newest_.reset();
    earlier_acks_ = 0;
    next_event_ = 0;
}

const protocol::SnapshotHead* SnapshotReader::read(std::span<const std::byte> bytes, const sim::Content& content) {
    if (newest_ && decoding_ != Decoding::own_ship) history_.prefetch_after(*newest_);
    BitReader bits(bytes);
    protocol::read_head(bits, head_);
    const bool is_stale = head_.round != round_ || (newest_ && head_.tick <= *newest_);
    if (!bits.failed() && is_stale) return nullptr;

    const bool has_good_head = !bits.failed() && names_only_known_things(head_, content);
    if (!has_good_head || (decoding_ != Decoding::own_ship && !read_contacts(bits, content))) {
        ++totals_.malformed;
        return nullptr;
    }
    acknowledge();
    keep_new_events();
    return &head_;
}

// Nothing is kept unless all of it is good.
bool SnapshotReader::read_contacts(BitReader& bits, const sim::Content& content) {
    const protocol::FindList find_list = [this](protocol::Tier tier, Ticks age) {
        const SnapshotHistory::Lists* lists = history_.lists_at(head_.tick - age);
        return lists != nullptr ? &(*lists)[index_of(tier)] : nullptr;
    };
    SnapshotHistory::Lists& lists = history_.make_room_for(head_.tick);
    protocol::ShipUpdates ships;
    protocol::read_list(bits, protocol::Tier::full, find_list, lists[0], ships);
    const protocol::ShipUpdates at_full_rate = ships;
    for (const protocol::Tier tier : std::span(protocol::listed_tiers).subspan(1)) {
        protocol::read_list(bits, tier, find_list, lists[index_of(tier)], ships);
    }
    protocol::skip_padding(bits);
    const std::size_t slice_count = read_slices(bits, ships);
    const std::span<const ReadSlice> slices = std::span(slices_).first(slice_count);

    const auto is_known = [&](const protocol::ContactList& list) { return names_only_known_things(list, content); };
    if (bits.failed() || !std::ranges::all_of(lists, is_known) ||
        !std::ranges::all_of(slices, is_known, &ReadSlice::contacts)) {
        return false;
    }

    history_.confirm(head_.tick);
    for (const ReadSlice& slice : slices) history_.add(slice.header, slice.contacts);
    if (decoding_ == Decoding::everything) {
        const Ticks interval = protocol::packet_interval(head_.shedding);
        const bool has_status = head_.own && head_.own->status;
        if (has_status && head_.own->status->life != own_life_) {
            own_life_ = head_.own->status->life;
            tracks_.cut();
        }
        tracks_.add(lists, head_.tick, interval);
        for (const ReadSlice& slice : slices) tracks_.add(slice.header, slice.contacts, interval);
    }
    totals_.ship_updates += ships.count;
    totals_.ship_update_bits += ships.bits;
    totals_.full_rate_updates += at_full_rate.count;
    totals_.full_rate_update_bits += at_full_rate.bits;
    totals_.full_rate_baseline_ticks += at_full_rate.baseline_ticks;
    return true;
}

// Returns how many of `slices_` it has filled. The objectives come first, so a pilot can stop at the first of ships.
std::size_t SnapshotReader::read_slices(BitReader& bits, protocol::ShipUpdates& ships) {
    std::size_t count = 0;
    while (!bits.failed() && bits.bits_left() > 0) {
        const protocol::SliceHeader header = protocol::read_slice_header(bits, head_.tick);
        const bool is_of_ships = ship_of(protocol::first_id_of(header.slice)).has_value();
        if (is_of_ships && decoding_ != Decoding::everything) break;

        const protocol::Edition* baseline = history_.baseline_for(header);
        if (header.baseline_age != 0 && baseline == nullptr) bits.fail();
        if (count == slices_.size()) slices_.emplace_back();
        ReadSlice& slice = slices_[count++];
        slice.header = header;
        protocol::ShipUpdates objectives;
        protocol::read_slice(bits, header, baseline, slice.contacts, is_of_ships ? ships : objectives);
    }
    return count;
}

std::optional<protocol::SnapshotAcks> SnapshotReader::acks() const {
    if (!newest_) return std::nullopt;
    return protocol::SnapshotAcks{protocol::low_bits_of(*newest_), earlier_acks_};
}

void SnapshotReader::acknowledge() {
    const Tick tick = head_.tick;
    const Ticks interval = protocol::packet_interval(head_.shedding);
    const Ticks longer_interval = std::max(std::exchange(interval_, interval), interval);
    if (newest_) {
        earlier_acks_ = shifted_acks(earlier_acks_, std::max((tick - *newest_) / protocol::snapshot_interval - 1, 0));
        const int missing = std::max((tick - *newest_) / longer_interval - 1, 0);
        totals_.snapshots_missing += static_cast<std::uint64_t>(missing);
        if (missing < longest_counted_gap) {
            // A moving average over snapshots, each lost one counting as 1 and the one that arrived as 0.
            const int due = missing + 1;
            loss_ += (missing - loss_ * due) / loss_memory;
        }
    }
    newest_ = tick;
    ++totals_.snapshots;
}

// The server repeats each event until it is acknowledged. Their numbers wrap around.
void SnapshotReader::keep_new_events() {
    const auto count = std::ssize(head_.events);
    const std::ptrdiff_t seen = static_cast<std::int16_t>(next_event_ - head_.first_event);
    if (count > 0 && seen < count) next_event_ = static_cast<std::uint16_t>(head_.first_event + count);
    head_.events.erase(head_.events.begin(), head_.events.begin() + std::clamp<std::ptrdiff_t>(seen, 0, count));

    head_.events.insert(head_.events.end(), head_.passing_events.begin(), head_.passing_events.end());

    if (decoding_ != Decoding::everything) return;
    for (const sim::Event& event : head_.events) {
        if (event.kind == sim::EventKind::kill || event.kind == sim::EventKind::detonation)
            tracks_.end_life(event.subject, event.tick);
    }
}

}  // namespace farplane::session
