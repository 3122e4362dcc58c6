#include "server/match/snapshots/baselines.hpp"

#include <algorithm>
#include <utility>

#include "shared/protocol/prefetch.hpp"

namespace farplane::match {

std::size_t Baselines::list_index(protocol::Tier tier, std::size_t turn) {
    constexpr std::array<std::size_t, protocol::listed_tiers.size()> first_lists{
        0, period_of(protocol::Tier::full), period_of(protocol::Tier::full) + period_of(protocol::Tier::reduced)};
    return first_lists[index_of(tier)] + protocol::phase_of(tier, turn);
}

std::size_t Baselines::record_index(Tick tick) {
    return tick.raw / protocol::snapshot_interval.count() % protocol::snapshots_remembered;
}

// The new record, and those that are likely to be acknowledged now or to be baselines.
void Baselines::prefetch_for(Tick tick) const {
    constexpr int records = 5;
    for (int age = 0; age < records; ++age) {
        protocol::prefetch(&sent_[record_index(tick - age * protocol::snapshot_interval)]);
    }
}

Baselines::Sent& Baselines::begin_snapshot(Tick tick, std::uint32_t turn) {
    tick_ = tick;
    turn_ = turn;
    ticks_[record_index(tick)] = tick;
    unacknowledged_ |= record_bit(tick);
    acknowledged_ &= ~record_bit(tick);
    Sent& sent = sent_[record_index(tick)];
    sent.slice_count = 0;
    sent.turn = turn;
    return sent;
}

const Baselines::Sent* Baselines::acknowledge(Tick tick) {
    if ((unacknowledged_ & record_bit(tick)) == 0 || ticks_[record_index(tick)] != tick) return nullptr;
    unacknowledged_ ^= record_bit(tick);
    acknowledged_ |= record_bit(tick);
    const Sent& sent = sent_[record_index(tick)];

    if (!std::exchange(any_acknowledged_, true)) newest_.fill(tick - protocol::max_baseline_age);
    for (const protocol::Tier tier : protocol::listed_tiers) {
        Tick& newest = newest_[list_index(tier, sent.turn)];
        newest = std::max(newest, tick);
    }
    for (const SentSlice& slice : std::span(sent.slices).first(sent.slice_count)) {
        if (index_of(slice.id) >= editions_.size()) editions_.resize(index_of(slice.id) + 1);
        editions_[index_of(slice.id)] = std::max(editions_[index_of(slice.id)], slice.edition);
    }
    return &sent;
}

const Baselines::Sent* Baselines::usable(Tick tick) const {
    const bool is_remembered = tick_ - tick <= protocol::max_baseline_age && ticks_[record_index(tick)] == tick;
    return is_remembered && (acknowledged_ & record_bit(tick)) != 0 ? &sent_[record_index(tick)] : nullptr;
}

protocol::ListBaseline Baselines::baseline_for(protocol::Tier tier) const {
    const Tick tick = newest_[list_index(tier, turn_)];
    const Sent* sent = usable(tick);
    if (sent == nullptr) return {};

    protocol::ListBaseline baseline{.ids = sent->lists[index_of(tier)].ids(), .age = tick_ - tick};
    if (baseline.age > protocol::longest_trend) return baseline;
    if (const Sent* earlier = usable(tick - protocol::spacing_of(tier))) {
        baseline.earlier = earlier->lists[index_of(tier)].ids();
    }
    return baseline;
}

std::optional<protocol::Origin> Baselines::origin_for(EntityId id, protocol::Tier joined) const {
    for (const protocol::Tier tier : protocol::listed_tiers) {
        if (tier == joined) continue;
        const Tick tick = newest_[list_index(tier, index_of(id))];
        const Sent* sent = usable(tick);
        if (sent == nullptr) continue;
        const protocol::IdList& list = sent->lists[index_of(tier)];
        if (const auto place = list.place_of(id)) return protocol::Origin{tier, tick_ - tick, *place, list.size()};
    }
    return std::nullopt;
}

}  // namespace farplane::match
