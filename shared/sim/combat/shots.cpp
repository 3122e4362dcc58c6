#include "shared/sim/combat/shots.hpp"

#include "shared/mesh/sweep.hpp"
#include "shared/sim/combat/damage.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

// This is more than a full match can have in flight with the built-in guns. A shot past the limit is lost.
constexpr std::size_t max_shots = 16 * max_ships;

std::optional<Fixed> sweep_against_ship(const World& world, const Rules& rules, const ProjectileStep& projectile,
                                        ShipId id) {
    const Ship& ship = world[id];
    const Tick then = world.tick - projectile.view_lag;
    if (!is_vulnerable(ship.status, projectile.team, rules) || then <= ship.spawned) return std::nullopt;
    const PositionHistory& history = world.position_histories[index_of(id)];
    const Vec3 from = history.at(then - Ticks(1));
    const Fixed radius = (*rules.content)[ship.status.ship_class].radius + projectile.reach;
    return mesh::sweep_sphere(projectile.from - from, projectile.move - (history.at(then) - from), radius);
}

// A missile flies straight enough to be wound back by its velocity.
std::optional<Fixed> sweep_against_object(const Rules& rules, const ProjectileStep& projectile,
                                          const WorldObject& object) {
    if (!object.alive) return std::nullopt;
    if (!is_hard_point(object.kind)) {
        // Only an enemy's gun shot hits a missile. Another missile, which has a fuse and so a reach, passes it by.
        const bool own = object.owner == projectile.shooter || are_allies(object.team, projectile.team);
        if (own || projectile.reach > 0_fx) return std::nullopt;
    }
    const Vec3 move = per_tick(object.velocity);
    const Vec3 from = object.pose.position - move * projectile.view_lag.count();
    return mesh::sweep_sphere(projectile.from - from, projectile.move - move,
                              radius_of(*rules.content, object.kind, object.type));
}

// Returns whether the shot flies on.
bool move_shot(World& world, const Rules& rules, Shot& shot) {
    const std::optional<Impact> impact =
        find_impact(world, rules, {shot.position, shot.move, shot.shooter, shot.team, Ticks(shot.view_lag)});
    if (!impact) {
        shot.position += shot.move;
        return world.tick < shot.ends;
    }
    if (impact->victim == EntityId::none) return false;
    const DamageInfo info{
        EventKind::gun_hit, shot.shooter, shot.team, shot.weapon, (*rules.content)[shot.weapon].damage,
        impact->position};
    Ship* shooter = find_ship(world, shot.shooter);
    if (apply_damage(world, rules, impact->victim, info) && shooter) ++shooter->hits;
    return false;
}

}  // namespace

std::optional<Impact> find_impact(const World& world, const Rules& rules, const ProjectileStep& projectile) {
    const Vec3 to = projectile.from + projectile.move;
    std::optional<Fixed> first;
    EntityId victim = EntityId::none;
    if (const std::optional<mesh::Hit> hit = rules.terrain.trace(projectile.from, to)) first = hit->fraction;
    const auto meet = [&](std::uint16_t item) {
        const EntityId id{item};
        if (id == projectile.shooter) return;
        const std::optional<ShipId> ship = ship_of(id);
        const std::optional<Fixed> fraction = ship ? sweep_against_ship(world, rules, projectile, *ship)
                                                   : sweep_against_object(rules, projectile, world.object(id));
        if (!fraction || (first && *first <= *fraction)) return;
        first = fraction;
        victim = id;
    };
    const Box reach = grown(spanning(projectile.from, to), projectile.reach);
    if (projectile.view_lag == Ticks{}) {
        world.bodies.for_each(reach, meet);
    } else {
        world.past_bodies.for_each(reach, meet);
    }
    if (first) return Impact{clamped(projectile.from + projectile.move * *first, world_box), victim};
    if (!overlap(Box::at(to), world_box)) return Impact{clamped(to, world_box)};
    return std::nullopt;
}

void add_shot(World& world, const Rules& rules, const Bolt& bolt, WeaponId weapon, EntityId shooter, Team team,
              Ticks view_lag) {
    if (world.shots.size() == max_shots) return;
    const Tick ends = world.tick + lifetime_of((*rules.content)[weapon]) - Ticks(1);
    world.shots.push_back({bolt.position, per_tick(bolt.velocity), ends, shooter, team, weapon,
                           static_cast<std::uint8_t>(view_lag.count())});
}

void move_shots(World& world, const Rules& rules) {
    std::size_t kept = 0;
    for (Shot& shot : world.shots) {
        if (move_shot(world, rules, shot)) world.shots[kept++] = shot;
    }
    world.shots.resize(kept);
}

}  // namespace farplane::sim
