#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/session/match_clock.hpp"
#include "shared/protocol/update_list.hpp"

namespace farplane::session {

// The last second or so of snapshots. They are the baselines that the server codes its deltas against, and the samples
// that the other entities are interpolated between.
//
// A frame holds one snapshot's samples side by side, and the frames form a ring. Each sample links to the same entity's
// previous one, and `newest_` holds the head of each such chain. Links are not cleared when a frame is reused, so
// following one checks that the sample there is still of the same entity, and older.
class SnapshotHistory {
public:
    [[nodiscard]] const protocol::WireContact* baseline(EntityId id, Tick tick) const;

    // Starts loading the baselines that the next snapshot is likely to use, so that their cache misses overlap.
    void prefetch_baselines() const;

    // Ticks only rise.
    void add(Tick tick, std::span<const protocol::Update> updates);

    // Ends an entity at the tick of its death. A distant one's own updates would report it too late.
    void end_lifetime(EntityId id, Tick tick);
    void clear();

    // Appends every entity that has a sample.
    void list_all(std::vector<EntityId>& ids) const;

    // Appends the newest snapshot's full-rate tier, and the stationary entities.
    void list_surroundings(std::vector<EntityId>& ids) const;

    // `lookahead` is how early updates are known to arrive.
    [[nodiscard]] std::optional<sight::Contact> contact_at(EntityId id, TickMoment moment, Ticks lookahead) const;

private:
    static constexpr std::size_t frame_count = protocol::max_baseline_age / protocol::snapshot_interval + 1;
    static constexpr int frame_bits = 6;
    static constexpr int index_bits = 10;
    static constexpr std::uint16_t frame_mask = (1U << frame_bits) - 1;
    static constexpr std::uint16_t index_mask = (1U << index_bits) - 1;
    static constexpr std::uint16_t no_frame = frame_mask;
    static constexpr std::uint8_t unknown_lifetime = 0xFF;
    static_assert(frame_count <= no_frame && protocol::max_updates_per_tier * protocol::all_tiers.size() <= index_mask);

    struct Link {
        std::uint16_t frame : frame_bits = no_frame;
        std::uint16_t index : index_bits = 0;
    };

    struct Sample {
        protocol::WireContact contact;
        Link previous;
        std::uint8_t lifetime = unknown_lifetime;  // in ticks, if it is known to die before its next update
        protocol::Tier tier{};
    };

    struct Frame {
        std::vector<Sample> samples;
        Tick tick;
        std::uint32_t serial = 0;  // counts the snapshots, and so tells a reused frame
    };

    // A pickup, a turret or an objective.
    struct StationaryEntity {
        EntityId id;
        std::uint32_t serial;  // of the last frame that it was in
    };

    struct FoundSample {
        const Sample* sample = nullptr;
        Link link;
        Tick tick;
        std::uint32_t serial = 0;
    };

    void record_stationary(EntityId id);
    [[nodiscard]] FoundSample follow(Link link, EntityId id) const;
    [[nodiscard]] FoundSample newest(EntityId id) const;
    [[nodiscard]] FoundSample before(const FoundSample& later) const;
    [[nodiscard]] FoundSample at_or_before(EntityId id, Tick tick) const;

    std::uint16_t newest_frame_ = 0;
    std::uint32_t serial_ = 0;
    std::size_t ships_end_ = 0;                 // one past the highest ship id so far
    std::size_t objects_end_ = sim::max_ships;  // the same for the other entities
    std::array<Frame, frame_count> frames_;
    std::vector<StationaryEntity> stationary_;
    std::array<Link, sim::max_entities + 1> newest_;  // by EntityId
};

}  // namespace farplane::session
