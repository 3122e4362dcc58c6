#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/match/replication/contact_history.hpp"

namespace farplane::match {

// One tick's contacts, laid out once for every watcher to measure. Ships come first, and then the other entities.
struct ContactLayout {
    struct Life {
        Tick began;
        Tick last_seen;
    };

    std::uint32_t snapshot_number = 0;
    std::size_t ship_count = 0;
    std::array<std::vector<std::int16_t>, 3> coordinates;  // in steps of 2 units
    std::vector<EntityId> ids;
    std::vector<ContactIndex> places =
        std::vector<ContactIndex>(sim::max_entities + 1);            // by EntityId, if `ids` agrees
    std::vector<Life> lives = std::vector<Life>(sim::max_entities);  // by EntityId
    std::vector<std::uint8_t> alive;
    std::vector<ContactIndex> due_when_distant;
    std::vector<ContactIndex> objectives;
    std::vector<ContactIndex> beacons;

    void lay_out(Tick tick, std::span<const protocol::WireContact> contacts);
};

struct Watcher {
    EntityId self = EntityId::none;
    std::uint8_t life = 0;
    Pose eye;
    std::array<EntityId, 2> followed{EntityId::none, EntityId::none};  // a target, and an incoming missile
};

// The contacts that go into one snapshot, by tier and by ascending id. One serves every watcher in turn.
struct Selection {
    std::array<std::span<const ContactIndex>, protocol::all_tiers.size()> tiers;

    std::vector<std::int32_t> distances;
    std::vector<std::int32_t> outside_aim;
    std::array<std::vector<ContactIndex>, protocol::all_tiers.size()> storage;
};

// Chooses the contacts that one client is sent, and how often. Each tier is a sphere around the client, whose radius is
// fitted to hold that tier's quota, and each snapshot tests every contact against the radii. So whatever spawns or
// flies into range is in the very next snapshot. A few contacts, such as the target, are sent from any distance.
class Interest {
public:
    using Quotas = std::array<int, protocol::all_tiers.size()>;

    // How many of the nearest get each tier or a better one. The last has a margin over the 256 that are promised.
    static constexpr Quotas full_ship_quotas{28, 68, 312};
    static constexpr Quotas full_object_quotas{2, 8, 40};

    // `stagger` spreads the watchers' costlier snapshots over time.
    explicit Interest(std::uint32_t stagger) : stagger_(stagger) {}

    // `reduced_period` is that tier's own, or two or four times it to save bytes.
    void select(const ContactLayout& layout, const Watcher& watcher, std::uint32_t reduced_period,
                Selection& selection);

    // From 1 down to 0, for a link that cannot carry everything. What matters from any distance is always sent.
    void set_detail(double detail) { detail_ = detail; }

    void note_attacker(EntityId attacker, Tick tick);

    // Whether something at this point is in any tier, as of the last selection.
    [[nodiscard]] bool sees(EntityId id, Vec3 position) const;

private:
    using Radii = std::array<std::int32_t, protocol::all_tiers.size()>;  // squared, in a ContactLayout's steps

    struct Attacker {
        EntityId id = EntityId::none;
        std::uint32_t until = 0;  // a snapshot number
    };

    void find_aimed_at(const ContactLayout& layout, const Watcher& watcher, Selection& selection);
    void favour(const ContactLayout& layout, const Watcher& watcher, std::span<std::int32_t> distances);

    std::uint32_t stagger_;
    double detail_ = 1;
    std::optional<std::uint8_t> measured_life_;
    Vec3 eye_;
    Radii ship_radii_{};
    Radii object_radii_{};
    std::array<EntityId, 3> aimed_at_{EntityId::none, EntityId::none, EntityId::none};
    std::array<Attacker, 8> attackers_;
};

}  // namespace farplane::match
