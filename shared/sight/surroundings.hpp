#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/sight/contact.hpp"
#include "shared/sim/physics/point_set.hpp"

namespace farplane::sight {

// Finds what a pilot's Sight holds when its scope is `surroundings`, at a cost that hardly grows with the battle.
class SurroundingsIndex {
public:
    // It keeps only ids and places, so it can serve for a few ticks while the contacts move on.
    void assign(std::span<const Contact> contacts);

    // The nearest ships of each team, the objectives, and whatever else stands close by. Any thread may ask.
    void append_ids(Vec3 position, std::vector<EntityId>& ids) const;

private:
    struct Stationary {
        Vec3 position;
        EntityId id;
    };

    std::array<sim::PointSet, sim::kind_count<Team>> ships_;  // by Team
    std::vector<EntityId> objectives_;
    std::vector<Stationary> stationary_;
};

}  // namespace farplane::sight
