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

// On a good link, each list's baseline is from one period ago, or for the full tier up to three.
void Baselines::prefetch_for(Tick tick) const {
    const auto record = [&](int snapshots_ago) -> const Sent& {
        return sent_[record_index(tick - snapshots_ago * protocol::snapshot_interval)];
    };
    const auto prefetch_start_of = [&](protocol::Tier tier, int snapshots_ago) {
        protocol::prefetch(reinterpret_cast<const std::byte*>(&record(snapshots_ago).lists[index_of(tier)]));
    };
    const int lag = std::clamp((tick - newest_.front()) / protocol::snapshot_interval - 1, 1, 16);
    for (const int ago : {0, lag, lag + 1})
        protocol::prefetch(std::as_bytes(std::span(&record(ago), 1)).first(Sent::hot_bytes));
    for (const int ago : {0, 1, 2, 3, 4, 8}) prefetch_start_of(protocol::Tier::reduced, ago);
    for (const int ago : {0, 16}) prefetch_start_of(protocol::Tier::sparse, ago);
    protocol::prefetch(record(0).slices.data());
    protocol::prefetch(record(lag).slices.data());
    protocol::prefetch(std::span(editions_).first(std::min<std::size_t>(editions_.size(), 48)));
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

std::optional<protocol::Origin> Baselines::origin_for(EntityId id, protocol::Tier joined, bool look_in_sparse) const {
    for (const protocol::Tier tier : protocol::listed_tiers) {
        if (tier == joined || (tier == protocol::Tier::sparse && !look_in_sparse)) continue;
        const Tick tick = newest_[list_index(tier, index_of(id))];
        const Sent* sent = usable(tick);
        if (sent == nullptr) continue;
        const protocol::IdList& list = sent->lists[index_of(tier)];
        if (const auto place = list.place_of(id)) return protocol::Origin{tier, tick_ - tick, *place, list.size()};
    }
    return std::nullopt;
}

}  // namespace farplane::match
