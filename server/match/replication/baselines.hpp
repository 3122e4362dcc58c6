#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "shared/protocol/update_list.hpp"

namespace farplane::match {

// For one client, the newest acknowledged snapshot that each entity was in. Its size is fixed, whatever the client
// does.
class Baselines {
public:
    // For a snapshot of entities with ids below these.
    void prefetch_for(std::size_t ships_end, std::size_t objects_end) const;

    void begin_snapshot(Tick tick);
    void add(EntityId id) { sent_ids_[sent_count_++ % sent_ids_.size()] = id; }

    // `events_end` is the number after that of its last event.
    void end_snapshot(std::uint16_t events_end);

    // The snapshot's `events_end`, the first time that one which is still remembered is acknowledged.
    std::optional<std::uint16_t> acknowledge(Tick tick);

    // Of the entity's baseline at the present snapshot; 0 if it has none.
    [[nodiscard]] Ticks age_of(EntityId id) const {
        const Ticks age = age_of_ack(acks_[index_of(id)]);
        return age <= protocol::max_baseline_age ? age : Ticks::zero();
    }

private:
    // A snapshot's number in the low 15 bits and the top bit set, or 0 for none.
    using Ack = std::uint16_t;
    static constexpr std::uint32_t ack_is_set = 0x8000;

    struct Sent {
        std::optional<Tick> tick;  // none once it is acknowledged
        std::uint32_t first_id = 0;
        std::uint16_t id_count = 0;
        std::uint16_t events_end = 0;
    };

    [[nodiscard]] static std::uint32_t number_of(Tick tick) { return tick.raw / protocol::snapshot_interval.count(); }
    [[nodiscard]] Sent& record_of(Tick tick) { return sent_[number_of(tick) % sent_.size()]; }
    [[nodiscard]] Ticks age_of_ack(Ack ack) const {
        if (ack == 0) return Ticks::max();
        const std::uint32_t snapshots_since = (number_of(tick_) - ack) % ack_is_set;
        return static_cast<int>(snapshots_since) * protocol::snapshot_interval;
    }

    Tick tick_;
    std::uint32_t sent_count_ = 0;
    std::uint32_t next_to_sweep_ = 0;
    std::array<Sent, 32> sent_;
    std::array<EntityId, 4096> sent_ids_{};
    std::array<Ack, sim::max_entities + 1> acks_{};
};

}  // namespace farplane::match
