#include "shared/sim/combat/gunnery.hpp"

#include "shared/math/random.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {

Bolt bolt_from(const Pose& pose, const ShipClass& ship_class, const Weapon& gun, unsigned shot_number) {
    const Vec3 muzzle = ship_class.muzzles[shot_number % ship_class.muzzles.size()];
    const Vec3 aim = unit(Vec3{-muzzle.x, -muzzle.y, gun.range / 2});
    return {clamped(to_world(muzzle, pose), world_box), rotate(aim * gun.speed, pose.orientation)};
}

Bolt pellet_of(const Bolt& shot, const Weapon& gun, unsigned shot_number, unsigned pellet) {
    if (gun.spread == Angle{}) return shot;
    Random random(std::uint64_t{shot_number} * gun.pellets + pellet);
    const Vec3 stray = random.in_ball(to_fixed(sin(gun.spread)));
    return {shot.position, unit(unit(shot.velocity) + stray) * gun.speed};
}

Vec3 path_of(const Bolt& bolt, const Weapon& gun) {
    const auto share_in_world = [](Fixed start, Fixed step) {
        const Fixed to_edge = step > 0_fx ? world_limit - start : world_limit + start;
        return abs(step) <= to_edge ? 1_fx : to_edge / abs(step);
    };
    const Vec3 from = clamped(bolt.position, world_box);
    const Vec3 path = unit(bolt.velocity) * gun.range;
    return path *
           std::min({share_in_world(from.x, path.x), share_in_world(from.y, path.y), share_in_world(from.z, path.z)});
}

bool is_steady_beam(const Weapon& gun) {
    constexpr Ticks longest_gap{12};
    return gun.kind == WeaponKind::beam && gun.reload <= longest_gap;
}

// Watchers draw another shot if the flag outlasts the reload, which a snapshot's delay can make it seem to. One bolt
// too many is never noticed, but a whole beam would be.
Ticks shown_firing_for(const Weapon& gun) {
    return gun.kind == WeaponKind::beam && !is_steady_beam(gun) ? gun.reload * 2 / 3 : gun.reload;
}

Ticks lifetime_of(const Weapon& weapon) {
    return Ticks(std::max(1, (flight_time(weapon, weapon.range) * ticks_per_second).round()));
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

Vec3 aim_point(Vec3 shooter, const Weapon& gun, Vec3 target, Vec3 target_velocity) {
    return gun.kind == WeaponKind::beam ? target : lead_point(shooter, gun.speed, target, target_velocity);
}

Fixed flight_time(const Weapon& gun, Fixed distance) {
    return gun.kind == WeaponKind::beam ? 0_fx : distance / gun.speed;
}

}  // namespace farplane::sim
