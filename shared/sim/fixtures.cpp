#include "shared/sim/fixtures.hpp"

#include "shared/sim/damage.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/flight.hpp"
#include "shared/sim/shots.hpp"

namespace farplane {
namespace {

constexpr Ticks pickup_returns = std::chrono::seconds(20);
constexpr Fixed repair_share = 0.6_fx;

constexpr std::uint32_t turret_thinks_every = 30;  // ticks
constexpr int turret_candidates = 3;               // whose line of fire it checks, each time
constexpr Fixed turret_swing = 0.12_fx;            // of the way to its aim, a tick
constexpr Fixed turret_on_target = 0.995_fx;       // cosine
constexpr Fixed turret_spread = 0.02_fx;           // radians

// Returns false, and leaves the pickup for someone else, if the ship has no use for it.
bool supply(Condition& condition, const ShipClass& ship_class, PickupKind kind) {
    const Condition before = condition;
    if (kind == PickupKind::repair) {
        condition.hull = std::min(condition.hull + repair_share, 1_fx);
    } else {
        condition.missiles = ship_class.missiles;
        condition.flares = ship_class.flares;
    }
    return condition != before;
}

void run_pickup(World& world, const Rules& rules, EntityId id, Device& pickup) {
    if (!pickup.alive) {
        if (world.tick < pickup.due) return;
        pickup.alive = true;
        ++pickup.life;
    }
    const Sphere reach{pickup.pose.position, (*rules.content)[PickupKind{pickup.type}].radius};
    for_each_ship_touching(world, rules, reach, [&](EntityId taker, Ship& ship) {
        if (!pickup.alive ||
            !supply(ship.condition, (*rules.content)[ship.condition.ship_class], PickupKind{pickup.type}))
            return;
        pickup.alive = false;
        pickup.due = world.tick + pickup_returns;
        announce(world, {.kind = EventKind::pickup, .actor = taker, .subject = id, .position = reach.centre});
    });
}

// It keeps a target that it can still see. Otherwise it tries a few at random, so that turrets share the attackers out.
EntityId choose_target(World& world, const Rules& rules, const Device& turret, const Weapon& gun) {
    const Vec3 muzzle = turret.pose.position;
    const auto in_range = [&](const Ship& ship) {
        return !are_allies(ship.condition.team, turret.team) && is_fair_game(ship.condition, turret.team, rules) &&
               within(muzzle, ship.flight.pose.position, gun.range);
    };
    const auto in_view = [&](const Ship& ship) { return !rules.terrain.trace(muzzle, ship.flight.pose.position); };
    if (const Ship* held = find_ship(world, turret.target); held && in_range(*held) && in_view(*held))
        return turret.target;

    std::vector<EntityId> intruders;
    for_each_live_ship(world, [&](EntityId id, const Ship& ship) {
        if (in_range(ship)) intruders.push_back(id);
    });
    for (int attempt = 0; attempt < turret_candidates && !intruders.empty(); ++attempt) {
        const EntityId id = intruders[world.random.below(static_cast<std::uint32_t>(intruders.size()))];
        if (in_view(*find_ship(world, id))) return id;
    }
    return EntityId::none;
}

void run_turret(World& world, const Rules& rules, EntityId id, Device& turret) {
    const WeaponId gun_id{turret.type};
    const Weapon& gun = (*rules.content)[gun_id];
    if ((world.tick.raw + index_of(id)) % turret_thinks_every == 0)
        turret.target = choose_target(world, rules, turret, gun);
    const std::optional<Mark> target = find_mark(world, turret.target);
    turret.firing = false;
    if (!target || world.round.phase >= Phase::results) return;

    Pose& pose = turret.pose;
    const Vec3 aim = unit(lead_point(pose.position, gun.speed, target->position, target->velocity) - pose.position);
    pose.orientation = nlerp(pose.orientation, Quat::looking(aim), turret_swing);
    const Vec3 barrel = forward_of(pose.orientation);
    turret.firing = dot(barrel, aim) > turret_on_target;
    if (!turret.firing || world.tick < turret.due) return;
    turret.due = world.tick + gun.reload;
    const Bolt bolt{pose.position, unit(aim + world.random.in_ball(turret_spread)) * gun.speed};
    add_shot(world, rules, bolt, gun_id, id, turret.team, {});
}

}  // namespace

void add_pickups(World& world, const Rules& rules) {
    for (std::size_t i = 0; i < rules.pickup_sites.size(); ++i) {
        const PickupKind kind = i / 2 % 2 == 0 ? PickupKind::repair : PickupKind::ammunition;
        add_device(
            world,
            {.kind = ContactKind::pickup, .type = static_cast<std::uint8_t>(kind), .pose = {rules.pickup_sites[i]}});
    }
}

void run_fixtures(World& world, const Rules& rules) {
    for (std::size_t i = 0; i < world.fixtures; ++i) {
        Device& device = world.devices[i];
        if (device.kind == ContactKind::pickup) run_pickup(world, rules, device_id(i), device);
        if (device.kind == ContactKind::turret && device.alive) run_turret(world, rules, device_id(i), device);
    }
}

}  // namespace farplane
