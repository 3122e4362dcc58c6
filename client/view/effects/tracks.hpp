#pragma once

#include <array>
#include <unordered_map>

#include "client/view/motion.hpp"
#include "shared/sight/sight.hpp"

namespace farplane {

inline constexpr std::chrono::milliseconds wake_interval{100};
inline constexpr std::size_t wake_points = 12;

// What the view remembers of one entity's present life.
struct Track {
    Contact contact;  // as last seen
    Moment first_seen{};
    Moment last_seen{};

    // Where it was at each multiple of wake_interval, newest first.
    std::array<Pose, wake_points> wake;
    std::size_t wake_length = 0;

    Moment hurt = long_ago;
    Vec3 hurt_from;  // a unit vector, from its centre

    Moment next_shot = long_ago;
    unsigned shots = 0;
};

// Follows contacts from frame to frame, and keeps each for a while after it has gone: the news of a death may come
// later.
class SeenTracks {
public:
    // Afterwards every contact of the Sight has a track.
    void update(const Sight& sight, Moment now);

    [[nodiscard]] Track& operator[](EntityId id) { return tracks_.at(id); }
    [[nodiscard]] const Track& operator[](EntityId id) const { return tracks_.at(id); }
    [[nodiscard]] const Track* find(EntityId id) const;

private:
    std::unordered_map<EntityId, Track> tracks_;
    Moment updated_ = long_ago;
};

}  // namespace farplane
