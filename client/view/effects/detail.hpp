#pragma once

#include <optional>

#include "client/view/easing.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::view {

// Farther than anything that a Fixed distance tells apart.
inline constexpr Fixed any_range = 32000_fx;

// How much is drawn of what surrounds the camera. Each costly effect has a budget, and its range is the distance that
// holds so many of the things that have it. So a frame costs about the same in a battle of any size, and in a skirmish
// nothing is left out.
struct Detail {
    Fixed level = 1_fx;            // less in a crowd, where effects are fainter and everything counts as farther away
    Fixed mesh_range = any_range;  // beyond it a ship is a point of light
    Fixed trail_range = any_range;
    Fixed gunfire_range = any_range;  // of the shooter
};

// From 1 well within a range to 0 at it, so that nothing pops as it crosses.
[[nodiscard]] constexpr Fixed fade_toward(Fixed range, Fixed distance) {
    constexpr Fixed fade_begins = 0.8_fx;
    return inverse_lerp(distance, range, range * fade_begins);
}

// Follows the crowd around the camera. Its Detail changes smoothly, but for when the camera cuts to another place.
class DetailBudget {
public:
    void update(const sight::Sight& sight, Vec3 eye, ViewTime elapsed);

    [[nodiscard]] const Detail& detail() const { return detail_; }

private:
    Detail detail_;
    std::optional<Vec3> eye_;
};

}  // namespace farplane::view
