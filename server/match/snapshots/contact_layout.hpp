#pragma once

#include <vector>

#include "server/match/snapshots/contact_history.hpp"
#include "server/match/snapshots/neighbour_grid.hpp"

namespace farplane::match {

// Where the contacts of the newest frame are, laid out once for every watcher to search.
class ContactLayout {
public:
    // What has died is still found for this long, so that those who were near it are told that it is gone.
    static constexpr Ticks linger{44};

    struct Birth {
        EntityId id{};
        CoarsePoint point;
        Tick tick;
    };

    // Call it after each frame is recorded.
    void lay_out(const ContactHistory& history);

    // For what is gone, where it last was.
    [[nodiscard]] CoarsePoint point_of(EntityId id) const { return places_[index_of(id)].point; }

    [[nodiscard]] const NeighbourGrid& ships() const { return ships_; }
    [[nodiscard]] const NeighbourGrid& objects() const { return objects_; }

    // What has appeared, or jumped, in the last few ticks, the newest last.
    [[nodiscard]] std::span<const Birth> births() const { return births_; }

    // The objectives that move.
    [[nodiscard]] std::span<const EntityId> beacons() const { return beacons_; }

private:
    struct Place {
        CoarsePoint point;
        std::uint16_t identity = 0;
    };

    void lay_out(std::span<const protocol::WireContact> contacts, std::size_t first_id, Tick tick, NeighbourGrid& grid);

    std::vector<Place> places_ = std::vector<Place>(sim::max_entities + 1);  // by EntityId, like the next
    std::vector<std::optional<Tick>> last_seen_ = std::vector<std::optional<Tick>>(sim::max_entities);
    std::optional<Tick> previous_tick_;
    NeighbourGrid ships_;
    NeighbourGrid objects_;
    std::vector<Birth> births_;
    std::vector<EntityId> beacons_;
    std::vector<NeighbourGrid::Entry> entries_;  // kept only for its memory
};

}  // namespace farplane::match
