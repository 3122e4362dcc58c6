#include "shared/sim/combat/turrets.hpp"

#include "shared/sim/combat/damage.hpp"
#include "shared/sim/combat/shots.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/modes/vessel_hulls.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

constexpr std::uint32_t turret_thinks_every = 30;  // ticks
constexpr std::size_t turret_scans = 512;          // ships each time; in a larger battle it starts at a random one
constexpr int turret_candidates = 3;               // whose line of fire it checks, each time
constexpr Fixed turret_on_target = 0.995_fx;       // a cosine: it fires within 6 degrees of its aim

// A battery fires for the first part of each cycle, and recharges for the rest. Each has its own place in the cycle.
constexpr std::uint32_t battery_cycle = 7 * ticks_per_second;
constexpr std::uint32_t battery_burst = 5 * ticks_per_second / 2;
constexpr std::uint32_t battery_stagger = 97;

bool is_charged(const World& world, EntityId battery) {
    return (world.tick.raw + index_of(battery) * battery_stagger) % battery_cycle < battery_burst;
}

// Nothing but the target itself may be in the way: no terrain, and no vessel, the turret's own included.
bool has_line_of_fire(const World& world, const Rules& rules, Vec3 muzzle, EntityId target, Vec3 position) {
    if (rules.terrain.trace(muzzle, position)) return false;
    const std::optional<VesselHit> hit = trace_vessels(world, rules, muzzle, position);
    return !hit || hit->vessel == target;
}

// The nearest vessel, generator or core of another team that it can see and hurt.
EntityId choose_battery_target(const World& world, const Rules& rules, const WorldObject& battery, const Weapon& gun) {
    const Vec3 muzzle = battery.pose.position;
    EntityId nearest = EntityId::none;
    Fixed range = gun.range;
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        const WorldObject& object = world.objects[i];
        if (!object.alive || !is_hard_point(object.kind) || object.kind == ContactKind::turret) continue;
        if (object.invulnerable || object.team == battery.team || !within(muzzle, object.pose.position, range))
            continue;
        if (!has_line_of_fire(world, rules, muzzle, object_id(i), object.pose.position)) continue;
        nearest = object_id(i);
        range = distance(muzzle, object.pose.position);
    }
    return nearest;
}

// It keeps a target that it can still see. Otherwise it tries a few at random, so that turrets share the attackers out.
EntityId choose_target(World& world, const Rules& rules, const WorldObject& turret, const Weapon& gun) {
    const Vec3 muzzle = turret.pose.position;
    const auto in_range = [&](const Ship& ship) {
        return !are_allies(ship.status.team, turret.team) && is_vulnerable(ship.status, turret.team, rules) &&
               within(muzzle, ship.flight.pose.position, gun.range);
    };
    const auto in_view = [&](const Ship& ship) {
        return has_line_of_fire(world, rules, muzzle, EntityId::none, ship.flight.pose.position);
    };
    if (const Ship* held = find_ship(world, turret.target); held && in_range(*held) && in_view(*held))
        return turret.target;

    std::vector<EntityId> intruders;
    const std::size_t ships = world.ships.size();
    const std::size_t first = ships > turret_scans ? world.random.below(static_cast<std::uint32_t>(ships)) : 0;
    for (std::size_t i = first; i < first + std::min(ships, turret_scans); ++i) {
        const std::size_t ship = i < ships ? i : i - ships;
        if (in_range(world.ships[ship])) intruders.push_back(static_cast<EntityId>(ship));
    }
    for (int attempt = 0; attempt < turret_candidates && !intruders.empty(); ++attempt) {
        const EntityId id = intruders[world.random.below(static_cast<std::uint32_t>(intruders.size()))];
        if (in_view(*find_ship(world, id))) return id;
    }
    return EntityId::none;
}

void run_turret(World& world, const Rules& rules, EntityId id, WorldObject& turret) {
    const WeaponId gun_id{turret.type};
    const Weapon& gun = (*rules.content)[gun_id];
    if ((world.tick.raw + index_of(id)) % turret_thinks_every == 0) {
        turret.target = turret.is_battery ? choose_battery_target(world, rules, turret, gun)
                                          : choose_target(world, rules, turret, gun);
    }
    const std::optional<TargetInfo> target = find_target(world, turret.target);
    turret.firing = false;
    if (!target || is_decided(world.round.phase)) return;

    Pose& pose = turret.pose;
    const Vec3 aim = unit(aim_point(pose.position, gun, target->position, target->velocity) - pose.position);
    pose.orientation = nlerp(pose.orientation, Quat::looking(aim), rules.tuning().turrets.tracking);
    const Vec3 barrel = forward_of(pose.orientation);
    turret.firing = dot(barrel, aim) > turret_on_target && (!turret.is_battery || is_charged(world, id));
    if (!turret.firing || world.tick < turret.due) return;
    turret.due = world.tick + gun.reload;
    const Vec3 stray = turret.is_battery ? Vec3{} : world.random.in_ball(rules.tuning().turrets.spread);
    const Bolt bolt{pose.position, unit(aim + stray) * gun.speed};
    add_shots(world, rules, bolt, world.tick.raw, {gun_id, id, turret.team});
}

}  // namespace

void run_turrets(World& world, const Rules& rules) {
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        WorldObject& object = world.objects[i];
        if (object.kind == ContactKind::turret && object.alive) run_turret(world, rules, object_id(i), object);
    }
}

}  // namespace farplane::sim
