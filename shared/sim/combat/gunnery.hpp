#pragma once

#include "shared/math/quat.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::sim {

// A gun shot flies straight, at its weapon's speed whatever the ship's.
struct Bolt {
    Vec3 position;
    Vec3 velocity;  // units a second
};

[[nodiscard]] constexpr WeaponId gun_of(const ShipClass& ship_class, bool second_gun) {
    return second_gun ? ship_class.second_gun : ship_class.gun;
}

// The shot that brought Flight::shots_fired to `shot_number`. The muzzles take turns, and aim at the point that is
// half of the gun's range ahead.
[[nodiscard]] Bolt bolt_from(const Pose& pose, const ShipClass& ship_class, const Weapon& gun, unsigned shot_number);

// How long a shot or a missile flies: at least one tick.
[[nodiscard]] Ticks lifetime_of(const Weapon& weapon);

// Where to aim from `shooter` to hit a target that holds its velocity, looking at most 4 seconds ahead. The point is
// inside the world.
[[nodiscard]] Vec3 lead_point(Vec3 shooter, Fixed shot_speed, Vec3 target, Vec3 target_velocity);

}  // namespace farplane::sim
