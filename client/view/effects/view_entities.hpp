#pragma once

#include <array>
#include <span>
#include <vector>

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
    ViewTime last_seen = long_ago;

    ViewTime last_hit = long_ago;
    Vec3 hit_direction;  // a unit vector, from its centre to where it was hit

    // A contact says only that it is firing, so the view times and counts the shots itself.
    ViewTime next_shot = long_ago;
    unsigned shots = 0;

    // Where it was at each multiple of trail_interval, newest first. It comes last, as most frames of a crowd skip it.
    std::size_t trail_length = 0;
    std::array<Pose, trail_points> trail;
};

// Follows contacts from frame to frame. It keeps each for a while after it has gone, as the event of its death may
// arrive later.
class ViewEntities {
public:
    // Afterwards every contact of the Sight has an entry. Only those within the sphere leave a trail.
    void update(const sight::Sight& sight, const Sphere& trailing, ViewTime now);

    [[nodiscard]] ViewEntity& operator[](EntityId id) { return lists_[list_of(id)][place_of(id)]; }
    [[nodiscard]] const ViewEntity& operator[](EntityId id) const { return lists_[list_of(id)][place_of(id)]; }
    [[nodiscard]] const ViewEntity* find(EntityId id) const;

    // The ships that the last Sight but one had, and the last did not.
    [[nodiscard]] std::span<const EntityId> vanished_ships() const { return vanished_ships_; }

private:
    static constexpr std::size_t list_of(EntityId id) { return ship_of(id) ? 0 : 1; }
    static constexpr std::size_t place_of(EntityId id) { return index_of(id) - list_of(id) * sim::max_ships; }

    std::array<std::vector<ViewEntity>, 2> lists_;  // the ships and the other entities, each by id
    std::vector<EntityId> vanished_ships_;
    ViewTime updated_ = long_ago;
};

}  // namespace farplane::view
