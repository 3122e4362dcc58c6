#include "server/match/replication/baselines.hpp"

#include <algorithm>

#include "shared/protocol/prefetch.hpp"

namespace farplane::match {

void Baselines::prefetch_for(std::size_t ships_end, std::size_t objects_end) const {
    protocol::prefetch(std::span(acks_).first(ships_end));
    protocol::prefetch(std::span(acks_).first(std::max(objects_end, sim::max_ships)).subspan(sim::max_ships));
    protocol::prefetch(&acks_[next_to_sweep_ % acks_.size()]);
    protocol::prefetch(std::span(sent_));

    // The last few snapshots' ids, one of which is about to be acknowledged, and room for the next.
    constexpr std::uint32_t behind = 256;
    constexpr std::uint32_t ahead = 96;
    constexpr std::uint32_t ids_per_cache_line = 32;
    for (std::uint32_t i = sent_count_ - behind; i != sent_count_ + ahead; i += ids_per_cache_line)
        protocol::prefetch(&sent_ids_[i % sent_ids_.size()]);
}

void Baselines::begin_snapshot(Tick tick) {
    tick_ = tick;
    record_of(tick) = {.tick = tick, .first_id = sent_count_};

    // Acks wrap after 18 minutes. This clears the old ones long before they could pass for new.
    constexpr int swept_per_snapshot = 2;
    for (int i = 0; i < swept_per_snapshot; ++i) {
        Ack& ack = acks_[next_to_sweep_++ % acks_.size()];
        if (age_of_ack(ack) > protocol::max_baseline_age) ack = 0;
    }
}

void Baselines::end_snapshot(std::uint16_t events_end) {
    Sent& sent = record_of(tick_);
    sent.id_count = static_cast<std::uint16_t>(sent_count_ - sent.first_id);
    sent.events_end = events_end;
}

std::optional<std::uint16_t> Baselines::acknowledge(Tick tick) {
    Sent& sent = record_of(tick);
    if (sent.tick != tick) return std::nullopt;
    sent.tick.reset();

    if (sent_count_ - sent.first_id <= sent_ids_.size()) {
        const auto ack = static_cast<Ack>(number_of(tick) | ack_is_set);
        const Ticks age = tick_ - tick;
        for (std::uint32_t i = 0; i < sent.id_count; ++i) {
            Ack& known = acks_[index_of(sent_ids_[(sent.first_id + i) % sent_ids_.size()])];
            known = age < age_of_ack(known) ? ack : known;
        }
    }
    return sent.events_end;
}

}  // namespace farplane::match
