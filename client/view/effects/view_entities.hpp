#pragma once

#include <array>
#include <unordered_map>

#include "client/view/easing.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

inline constexpr std::chrono::milliseconds trail_interval{100};
inline constexpr std::size_t trail_points = 12;

// A Contact says only how an entity is now. This adds the past that its effects need, from the start of its present
// life.
struct ViewEntity {
    sight::Contact contact;  // as last seen
    ViewTime first_seen{};
    ViewTime last_seen{};

    // Where it was at each multiple of trail_interval, newest first.
    std::array<Pose, trail_points> trail;
    std::size_t trail_length = 0;

    ViewTime last_hit = long_ago;
    Vec3 hit_direction;  // a unit vector, from its centre to where it was hit

    // A contact says only that it is firing, so the view times and counts the shots itself.
    ViewTime next_shot = long_ago;
    unsigned shots = 0;
};

// Follows contacts from frame to frame. It keeps each for a while after it has gone, as the event of its death may
// arrive later.
class ViewEntities {
public:
    // Afterwards every contact of the Sight has an entry.
    void update(const sight::Sight& sight, ViewTime now);

    [[nodiscard]] ViewEntity& operator[](EntityId id) { return entities_.at(id); }
    [[nodiscard]] const ViewEntity& operator[](EntityId id) const { return entities_.at(id); }
    [[nodiscard]] const ViewEntity* find(EntityId id) const;

private:
    std::unordered_map<EntityId, ViewEntity> entities_;
    ViewTime updated_ = long_ago;
};

}  // namespace farplane::view
