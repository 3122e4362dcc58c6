#include "shared/sim/combat/missiles.hpp"

#include "shared/sim/combat/mines.hpp"
#include "shared/sim/combat/warheads.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

// To save time, a lock's line of sight and a missile's course are renewed only once in so many ticks.
constexpr int sighting_period = 12;
constexpr int steering_period = 2;

bool can_lock(const World& world, EntityId id, const Ship& ship, const Weapon& missile) {
    if (ship.status.missiles == 0 || ship.flight.cruising || ship.input.target == id) return false;
    const std::optional<TargetInfo> target = find_target(world, ship.input.target);
    if (!target || target->invulnerable || are_allies(target->team, ship.status.team)) return false;
    if (!traits_of(target->kind).targetable) return false;

    // The pilot holds the cone on the target as they see it.
    const Vec3 seen = target->position - per_tick(target->velocity) * ship.input.view_lag.count();
    const Vec3 offset = clamped(seen, world_box) - ship.flight.pose.position;
    if (!within(offset, {}, missile.lock_range)) return false;
    const Fixed ahead = dot(offset, forward_of(ship.flight.pose.orientation));
    return ahead > 0_fx && within(offset * to_fixed(cos(missile.lock_cone)), {}, ahead);
}

// Cover breaks a lock. Once one has begun, the line of sight is checked only now and then.
bool is_hidden(const World& world, const Rules& rules, EntityId id, const Ship& ship) {
    if (ship.status.lock > 0_fx && (world.tick.raw + index_of(id)) % sighting_period != 0) return false;
    return rules.terrain.trace(ship.flight.pose.position, find_target(world, ship.input.target)->position).has_value();
}

void launch_missile(World& world, EntityId id, Ship& ship, WeaponId weapon_id, const Weapon& weapon) {
    const WorldObject missile{.kind = ContactKind::missile,
                              .type = static_cast<std::uint8_t>(weapon_id),
                              .team = ship.status.team,
                              .owner = id,
                              .target = ship.input.target,
                              .target_life = find_target(world, ship.input.target)->life,
                              .pose = ship.flight.pose,
                              .velocity = forward_of(ship.flight.pose.orientation) * weapon.speed,
                              .due = world.tick + lifetime_of(weapon)};
    if (add_object(world, missile) == EntityId::none) return;
    --ship.status.missiles;
    ship.status.lock = {};
    ship.status.protected_for = {};
    ship.next_missile = world.tick + weapon.reload;
}

void run_lock(World& world, const Rules& rules, EntityId id, Ship& ship, WeaponId weapon_id) {
    const Weapon& weapon = (*rules.content)[weapon_id];
    Fixed& lock = ship.status.lock;
    if (world.tick < ship.next_missile || !can_lock(world, id, ship, weapon)) {
        if (lock > 0_fx)
            lock = std::max(lock - share_per_tick(weapon.lock_time) * rules.tuning().missiles.lock_decay, 0_fx);
        return;
    }
    if (is_hidden(world, rules, id, ship)) {
        lock = {};
        return;
    }
    lock = std::min(lock + share_per_tick(weapon.lock_time), 1_fx);
    if (Ship* target = find_ship(world, ship.input.target)) target->status.being_locked = true;
    if (lock == 1_fx && ship.input.launch) launch_missile(world, id, ship, weapon_id, weapon);
}

void run_ordnance(World& world, const Rules& rules, EntityId id, Ship& ship) {
    const std::optional<WeaponId> weapon = (*rules.content)[ship.status.ship_class].missile;
    if (!weapon) return;
    if ((*rules.content)[*weapon].kind == WeaponKind::mine) {
        run_mine_layer(world, rules, id, ship, *weapon);
    } else {
        run_lock(world, rules, id, ship, *weapon);
    }
}

void release_flare(World& world, const FlareTuning& tuning, EntityId id, Ship& ship) {
    const Vec3 toss = world.random.direction() - forward_of(ship.flight.pose.orientation);
    const Vec3 inherited = ship.flight.velocity / 4;
    ship.fresh_flare = add_object(world, {.kind = ContactKind::flare,
                                          .team = ship.status.team,
                                          .owner = id,
                                          .pose = {ship.flight.pose.position},
                                          .velocity = inherited + toss * tuning.speed,
                                          .due = world.tick + tuning.burn_time});
    if (ship.fresh_flare == EntityId::none) return;
    --ship.status.flares;
    ship.next_flare = world.tick + tuning.reload;
}

void steer(WorldObject& missile, const Weapon& weapon, const TargetInfo& target) {
    const Vec3 aim = lead_point(missile.pose.position, weapon.speed, target.position, target.velocity);
    const Vec3 local = to_local(aim, missile.pose) / 2;  // halved, so that its length fits a Fixed
    const Fixed off_axis = length({local.x, local.y, {}});
    if (off_axis == 0_fx) return;
    const Angle sharpest = weapon.turn_rate * steering_period;
    const Angle turn = local.z <= 0_fx ? sharpest : std::min(atan2(off_axis, local.z), sharpest);
    missile.pose.orientation =
        turned(missile.pose.orientation, {turn * (-local.y / off_axis), turn * (local.x / off_axis)});
    missile.velocity = forward_of(missile.pose.orientation) * weapon.speed;
}

// A ship is warned of the nearest missile that is homing on it.
void warn(World& world, Ship& ship, EntityId id, const WorldObject& missile) {
    EntityId& nearest = ship.status.incoming_missile;
    const auto gap = [&](const WorldObject& object) {
        return length_squared_raw(object.pose.position - ship.flight.pose.position);
    };
    if (nearest == EntityId::none || gap(missile) < gap(world.object(nearest))) nearest = id;
}

// A missile that overshoots has lost its target for good, so a late, hard break defeats one.
void home(World& world, const Rules& rules, EntityId id, WorldObject& missile) {
    const Weapon& weapon = (*rules.content)[WeaponId{missile.type}];
    const FlareTuning& flares = rules.tuning().flares;
    const std::optional<TargetInfo> target = find_target(world, missile.target);
    if (!target || target->life != missile.target_life ||
        dot_raw(target->position - missile.pose.position, missile.velocity) < 0) {
        missile.target = EntityId::none;
        return;
    }
    if ((world.tick.raw + index_of(id)) % steering_period == 0) steer(missile, weapon, *target);

    Ship* ship = find_ship(world, missile.target);
    if (!ship) return;
    if (ship->fresh_flare != EntityId::none && within(missile.pose.position, target->position, flares.range) &&
        world.random.chance(flares.chance)) {
        missile.target = ship->fresh_flare;
        missile.target_life = world.object(missile.target).life;
        return;
    }
    warn(world, *ship, id, missile);
}

void move_missile(World& world, const Rules& rules, EntityId id, WorldObject& missile) {
    if (missile.target != EntityId::none) home(world, rules, id, missile);
    const ProjectileStep projectile{.from = missile.pose.position,
                                    .move = per_tick(missile.velocity),
                                    .shooter = missile.owner,
                                    .team = missile.team,
                                    .reach = rules.tuning().missiles.fuse_range};
    if (const std::optional<Impact> impact = find_impact(world, rules, projectile)) {
        detonate(world, rules, id, missile, *impact);
    } else if (world.tick >= missile.due) {
        detonate(world, rules, id, missile, {projectile.from});
    } else {
        missile.pose.position += projectile.move;
    }
}

void move_flare(World& world, EntityId id, WorldObject& flare) {
    flare.pose.position = clamped(flare.pose.position + per_tick(flare.velocity), world_box);
    if (world.tick >= flare.due) remove_object(world, id);
}

}  // namespace

void run_launchers(World& world, const Rules& rules) {
    for (Ship& ship : world.ships) {
        ship.status.being_locked = false;
        ship.status.incoming_missile = EntityId::none;
        ship.fresh_flare = EntityId::none;
    }
    for_each_live_ship(world, [&](EntityId id, Ship& ship) {
        run_ordnance(world, rules, id, ship);
        if (ship.input.flare && ship.status.flares > 0 && world.tick >= ship.next_flare)
            release_flare(world, rules.tuning().flares, id, ship);
    });
}

void move_missiles(World& world, const Rules& rules) {
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        WorldObject& object = world.objects[i];
        if (!object.alive) continue;
        if (object.kind == ContactKind::missile) move_missile(world, rules, object_id(i), object);
        if (object.kind == ContactKind::mine) run_mine(world, rules, object_id(i), object);
        if (object.kind == ContactKind::flare) move_flare(world, object_id(i), object);
    }
}

}  // namespace farplane::sim
