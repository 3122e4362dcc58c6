#pragma once

#include "shared/math/quat.hpp"
#include "shared/sim/combat/armament.hpp"

namespace farplane::sim {

// A gun shot flies straight, at its weapon's speed whatever the ship's.
struct Bolt {
    Vec3 position;
    Vec3 velocity;  // units a second
};

// The shot that brought Flight::shots_fired to `shot_number`. The muzzles take turns, and aim at the point that is
// half of the gun's range ahead.
[[nodiscard]] Bolt bolt_from(const Pose& pose, const ShipClass& ship_class, const Weapon& gun, unsigned shot_number);

// Each pellet of a shot strays within the gun's spread. The shot's number decides how, so its pilot can predict them.
[[nodiscard]] Bolt pellet_of(const Bolt& shot, const Weapon& gun, unsigned shot_number, unsigned pellet);

// From a bolt's start to the end of its range, or to the world's edge if that comes first.
[[nodiscard]] Vec3 path_of(const Bolt& bolt, const Weapon& gun);

// Whether its shots follow so closely that they are seen as one unbroken beam.
[[nodiscard]] bool is_steady_beam(const Weapon& gun);

// How long a shot keeps its ship's `firing` flag set.
[[nodiscard]] Ticks shown_firing_for(const Weapon& gun);

// How long a shot or a missile flies: at least one tick.
[[nodiscard]] Ticks lifetime_of(const Weapon& weapon);

// Where to aim from `shooter` to hit a target that holds its velocity, looking at most 4 seconds ahead. The point is
// inside the world.
[[nodiscard]] Vec3 lead_point(Vec3 shooter, Fixed shot_speed, Vec3 target, Vec3 target_velocity);

// The lead point for a gun, and the target itself for a beam.
[[nodiscard]] Vec3 aim_point(Vec3 shooter, const Weapon& gun, Vec3 target, Vec3 target_velocity);

// In seconds.
[[nodiscard]] Fixed flight_time(const Weapon& gun, Fixed distance);

}  // namespace farplane::sim
