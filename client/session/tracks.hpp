#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/session/match_clock.hpp"
#include "shared/protocol/update_list.hpp"

namespace farplane {

// What a client has heard of the other entities: the baselines that the server may refer to, and the path between them.
//
// It keeps the last snapshots just as they came, each in one run of memory, with links from each sample to the one
// before. What the next snapshot will need is then a few short runs, which is what lets one core hold 1,024 clients.
class Tracks {
public:
    [[nodiscard]] const WireContact* baseline(EntityId id, Tick tick) const;
    void prefetch_for_next() const;

    // Ticks only rise.
    void add(Tick tick, std::span<const Update> updates);

    // Ends an entity at the tick of its death, which a distant one's updates would tell too late.
    void bury(EntityId id, Tick tick);
    void clear();

    // These append every entity that it has heard of; or the newest snapshot's full tier, and the fixtures.
    void list_all(std::vector<EntityId>& ids) const;
    void list_surroundings(std::vector<EntityId>& ids) const;

    // `lookahead` is how early updates are known to arrive.
    [[nodiscard]] std::optional<Contact> contact_at(EntityId id, TickMoment moment, Ticks lookahead) const;

private:
    static constexpr std::size_t frame_count = max_baseline_age / snapshot_interval + 1;
    static constexpr std::uint16_t no_frame = 63;
    static_assert(frame_count <= no_frame && max_updates_per_tier * all_tiers.size() < 1024);

    struct Link {
        std::uint16_t frame : 6 = no_frame;
        std::uint16_t index : 10 = 0;
    };

    struct Sample {
        WireContact contact;
        Link previous;                 // stale once that frame is used again
        std::uint8_t lifetime = 0xFF;  // in ticks, if it is known to die before its next update
        Tier tier{};
    };

    struct Frame {
        std::vector<Sample> samples;
        Tick tick;
        std::uint32_t serial = 0;
    };

    // A pickup, a turret or an objective.
    struct Fixture {
        EntityId id;
        std::uint32_t serial;  // of the last frame that it was in
    };

    struct Dated {
        const Sample* sample = nullptr;
        Link link;
        Tick tick;
        std::uint32_t serial = 0;
    };

    void note_fixture(EntityId id);
    [[nodiscard]] Dated follow(Link link, EntityId id) const;
    [[nodiscard]] Dated newest(EntityId id) const;
    [[nodiscard]] Dated before(const Dated& later) const;
    [[nodiscard]] Dated at_or_before(EntityId id, Tick tick) const;

    std::uint16_t newest_frame_ = 0;
    std::uint32_t serial_ = 0;
    std::size_t ships_end_ = 0;  // past the highest id of each
    std::size_t objects_end_ = max_ships;
    std::array<Frame, frame_count> frames_;
    std::vector<Fixture> fixtures_;
    std::array<Link, max_entities + 1> newest_;  // by EntityId; stale in the same way
};

}  // namespace farplane
