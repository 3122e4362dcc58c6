#pragma once

#include <map>
#include <vector>

#include "client/view/effects/view_entities.hpp"
#include "client/view/hulls/breakup.hpp"

namespace farplane::view {

// The shape of an entity that has a large hull of its own, or else null. A hard point is only part of one.
[[nodiscard]] const sim::Shape* large_shape_of(const sim::Content& content, const sight::Contact& contact);

// What entities with large hulls have beyond their meshes: plating and lamps, a fire for each share of the hull that
// they lose, on the side where they were hit, and at last a breakup.
class LargeEntities {
public:
    // After the entities have been updated with this Sight.
    void update(const sight::Sight& sight, const ViewEntities& entities, ViewTime now);
    void add(const Breakup& breakup) { breakups_.push_back(breakup); }

    void add_to(SceneBuilder& builder, const ViewEntities& entities, EntityId hidden, ViewTime now) const;

private:
    struct Damage {
        const sim::Shape* shape = nullptr;
        std::vector<Breach> breaches;  // the newest is last, and is the first to be repaired
    };

    std::map<EntityId, Damage> in_sight_;
    std::vector<Breakup> breakups_;
    Random random_;
};

// How strong a hull's fire of that number is, counting from 0, when it has so much of its hull left. Each grows over
// its own share of the damage.
inline constexpr std::size_t max_hull_fires = 7;
[[nodiscard]] Fixed hull_fire_strength(std::size_t number, Fixed hull);

}  // namespace farplane::view
