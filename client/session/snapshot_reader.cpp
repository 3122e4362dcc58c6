#include "client/session/snapshot_reader.hpp"

#include <algorithm>
#include <limits>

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

bool names_only_known_things(const protocol::SnapshotHead& head, const std::vector<protocol::Update>& updates,
                             const sim::Content& content) {
    const auto known_weapon = [&](const sim::Event& event) { return content.has(event.weapon); };
    const auto known_type = [&](const protocol::Update& update) {
        return update.contact.gone ||
               sim::is_known_type(content, protocol::kind_of(update.contact), protocol::type_of(update.contact));
    };
    return (!head.own || content.has(head.own->status.ship_class)) && std::ranges::all_of(head.events, known_weapon) &&
           std::ranges::all_of(updates, known_type);
}

}  // namespace

void SnapshotReader::start_round(std::uint8_t number) {
    round_ = number;
    history_.clear();
    newest_.reset();
    earlier_acks_ = 0;
    next_event_ = 0;
}

const protocol::SnapshotHead* SnapshotReader::read(std::span<const std::byte> bytes, const sim::Content& content) {
    history_.prefetch_baselines();
    BitReader bits(bytes);
    protocol::read_head(bits, head_);
    const bool is_stale = head_.round != round_ || (newest_ && head_.tick <= *newest_);
    if (!bits.failed() && is_stale) return nullptr;

    protocol::read_updates(
        bits, [&](EntityId id, Ticks age) { return history_.baseline(id, head_.tick - age); }, updates_);
    if (!bits.finished() || !names_only_known_things(head_, updates_, content)) {
        ++totals_.malformed;
        return nullptr;
    }
    acknowledge(head_.tick);
    history_.add(head_.tick, updates_);
    count_updates();
    keep_new_events();
    return &head_;
}

std::optional<protocol::SnapshotAcks> SnapshotReader::acks() const {
    if (!newest_) return std::nullopt;
    return protocol::SnapshotAcks{protocol::low_bits_of(*newest_), earlier_acks_};
}

void SnapshotReader::acknowledge(Tick tick) {
    if (newest_) {
        const int missing = std::max((tick - *newest_) / protocol::snapshot_interval - 1, 0);
        earlier_acks_ = shifted_acks(earlier_acks_, missing);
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

void SnapshotReader::count_updates() {
    // A local copy stays in registers through the loop.
    SessionTotals totals = totals_;
    for (const protocol::Update& update : updates_) {
        if (!ship_of(update.contact.id) || update.contact.gone) continue;
        ++totals.ship_updates;
        totals.ship_update_bits += update.bit_count;
        if (update.tier != protocol::Tier::full) continue;
        ++totals.full_rate_updates;
        totals.full_rate_update_bits += update.bit_count;
        totals.full_rate_baseline_ticks += static_cast<std::uint64_t>(update.baseline_age.count());
    }
    totals_ = totals;
}

// The server repeats each event until it is acknowledged. Their numbers wrap around.
void SnapshotReader::keep_new_events() {
    if (head_.events.empty()) return;
    const auto count = std::ssize(head_.events);
    const std::ptrdiff_t seen = static_cast<std::int16_t>(next_event_ - head_.first_event);
    if (seen < count) next_event_ = static_cast<std::uint16_t>(head_.first_event + count);
    head_.events.erase(head_.events.begin(), head_.events.begin() + std::clamp<std::ptrdiff_t>(seen, 0, count));

    for (const sim::Event& event : head_.events) {
        if (event.kind == sim::EventKind::kill || event.kind == sim::EventKind::detonation)
            history_.end_lifetime(event.subject, event.tick);
    }
}

}  // namespace farplane::session
