#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/match/snapshots/snapshot_source.hpp"

namespace farplane::match {

struct Watcher {
    EntityId self = EntityId::none;
    std::uint8_t life = 0;
    Pose eye;
    std::array<EntityId, 2> followed{EntityId::none, EntityId::none};  // a target, and an incoming missile
};

// Memory that one thread lends to each watcher's search in turn.
struct SearchScratch {
    std::vector<NeighbourGrid::Found> found;
    std::vector<EntityId> passed;
    std::array<std::uint64_t, sim::max_entities / 64 + 1> marks{};  // a bit for each id, all clear between uses
};

// Chooses the members of one client's lists.
//
// Each listed tier is a sphere around the client, whose radius is fitted to hold that tier's quota. A search of the
// grids, a few times a second, fits the radii and notes the *candidates*: the contacts in and just outside them. Each
// snapshot then measures only those. Whatever spawns nearby becomes a candidate at once, and a few contacts, such as
// the target, are in the full tier from any distance.
class Interest {
public:
    using Lists = std::array<protocol::IdList, protocol::listed_tiers.size()>;

    // `stagger` spreads the watchers' searches over time.
    explicit Interest(std::uint32_t stagger) : stagger_(stagger) {}

    void prefetch() const;

    // `detail` goes from 1 down to 0, for a link that cannot carry everything.
    void select(const SnapshotSource& source, const Watcher& watcher, double detail, SearchScratch& scratch,
                Lists& lists);

    void note_attacker(EntityId attacker, Tick tick);

    // Whether something that happens there is near enough to be told of, as of the last selection.
    [[nodiscard]] bool witnesses(Vec3 position) const {
        return squared_distance(CoarsePoint::of(position), eye_) < witness_radius_;
    }

    [[nodiscard]] bool witnesses_everything() const { return witness_radius_ == INT32_MAX; }

private:
    // Ships and other objects have quotas and radii of their own. The radii are squared, in a CoarsePoint's steps.
    struct Radii {
        std::int32_t full = 0;
        std::int32_t reduced = 0;
        std::int32_t candidates = 0;
        std::int32_t sparse = 0;
    };

    struct Attacker {
        EntityId id = EntityId::none;
        Tick until;
    };

    void find_candidates(const SnapshotSource& source, double detail, SearchScratch& scratch);
    void find_inner_candidates(const ContactLayout& layout, SearchScratch& scratch);
    void find_sparse_members(const SnapshotSource& source, double detail, SearchScratch& scratch);
    void find_aimed_at(const ContactLayout& layout, const Watcher& watcher, SearchScratch& scratch);
    void add_newborn(const ContactLayout& layout, EntityId self);
    void fill_lists(const SnapshotSource& source, SearchScratch& scratch, Lists& lists) const;
    void add_favourites(const SnapshotSource& source, const Watcher& watcher, Lists& lists);

    std::uint32_t stagger_;
    std::optional<std::uint8_t> life_;
    Tick last_selection_;
    CoarsePoint eye_;
    std::array<Radii, 2> radii_;  // of ships, and of objects
    std::int32_t witness_radius_ = 0;
    int aim_reach_ = 0;  // in steps
    std::array<EntityId, 3> aimed_at_{EntityId::none, EntityId::none, EntityId::none};
    std::array<Attacker, 8> attackers_;
    std::vector<EntityId> candidates_;  // by ascending id, like the next two
    std::vector<EntityId> inner_candidates_;
    std::vector<EntityId> sparse_members_;
};

}  // namespace farplane::match
