#include "shared/sim/combat/gunnery.hpp"

#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {

Bolt bolt_from(const Pose& pose, const ShipClass& ship_class, const Weapon& gun, unsigned shot_number) {
    const Vec3 muzzle = ship_class.muzzles[shot_number % ship_class.muzzles.size()];
    const Vec3 aim = unit(Vec3{-muzzle.x, -muzzle.y, gun.range / 2});
    return {clamped(to_world(muzzle, pose), world_box), rotate(aim * gun.speed, pose.orientation)};
}

Ticks lifetime_of(const Weapon& weapon) {
    return Ticks(std::max(1, (weapon.range / weapon.speed * ticks_per_second).round()));
}

Vec3 lead_point(Vec3 shooter, Fixed shot_speed, Vec3 target, Vec3 target_velocity) {
    // The shot must match the target's speed across the line of sight, and closes with what it has left.
    constexpr Fixed longest_lead = 4_fx;
    const Vec3 offset = target - shooter;
    const std::int64_t range = length_raw(offset);
    if (range == 0) return target;
    const std::int64_t receding = dot_raw(offset, target_velocity) / range;
    const std::int64_t across_squared = dot_raw(target_velocity, target_velocity) - receding * receding;
    const std::int64_t along_squared = static_cast<std::int64_t>(squared_raw(shot_speed)) - across_squared;
    const std::int64_t closing =
        square_root(static_cast<std::uint64_t>(std::max<std::int64_t>(along_squared, 0))) - receding;
    const Fixed seconds = closing > 0 ? std::min(Fixed::ratio(range, closing), longest_lead) : longest_lead;
    return clamped(target + target_velocity * seconds, world_box);
}

}  // namespace farplane::sim
