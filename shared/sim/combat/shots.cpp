#include "shared/sim/combat/shots.hpp"

#include <ranges>
#include <utility>

#include "shared/mesh/sweep.hpp"
#include "shared/sim/combat/damage.hpp"
#include "shared/sim/combat/repair.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/modes/vessel_hulls.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

// This is more than a full match can have in flight with the built-in guns. A shot past the limit is lost.
constexpr std::size_t max_shots = 16 * max_ships;

// A longer move is searched a piece at a time, since the box around a slanting beam is mostly far from it.
constexpr Fixed longest_search = 512_fx;

bool meets_ship(const Rules& rules, const ProjectileStep& projectile, const ShipStatus& status) {
    if (projectile.harms && is_vulnerable(status, projectile.team, rules)) return true;
    return projectile.repairs && status.alive && are_allies(status.team, projectile.team);
}

std::optional<Fixed> sweep_against_ship(const World& world, const Rules& rules, const ProjectileStep& projectile,
                                        ShipId id) {
    const Ship& ship = world[id];
    const Tick then = world.tick - projectile.view_lag;
    if (!meets_ship(rules, projectile, ship.status) || then <= ship.spawned) return std::nullopt;
    const PositionHistory& history = world.position_histories[index_of(id)];
    const Vec3 from = history.at(projectile.is_instant ? then : then - Ticks(1));
    const Fixed radius = (*rules.content)[ship.status.ship_class].radius + projectile.reach;
    return mesh::sweep_sphere(projectile.from - from, projectile.move - (history.at(then) - from), radius);
}

// A missile flies straight enough to be wound back by its velocity.
std::optional<Fixed> sweep_against_object(const World& world, const Rules& rules, const ProjectileStep& projectile,
                                          EntityId id) {
    if (id >= object_id(world.objects.size()) || !has_body(*rules.content, world.object(id))) return std::nullopt;
    const WorldObject& object = world.object(id);
    if (!is_hard_point(object.kind)) {
        // Only an enemy's gun shot hits a missile or a mine. A missile, which has a fuse and so a reach, passes it by.
        const bool own = object.owner == projectile.shooter || are_allies(object.team, projectile.team);
        if (own || !projectile.harms || projectile.reach > 0_fx) return std::nullopt;
    }
    const Vec3 move = per_tick(object.velocity);
    const Vec3 from = object.pose.position - move * projectile.view_lag.count();
    return mesh::sweep_sphere(projectile.from - from, projectile.move - move,
                              radius_of(*rules.content, object.kind, object.type));
}

std::optional<Impact> find_impact_of(const World& world, const Rules& rules, const Shot& shot) {
    const Weapon& gun = (*rules.content)[shot.weapon];
    return find_impact(world, rules,
                       {.from = shot.position,
                        .move = shot.move,
                        .shooter = shot.shooter,
                        .team = shot.team,
                        .view_lag = Ticks(shot.view_lag),
                        .is_instant = gun.kind == WeaponKind::beam,
                        .harms = gun.damage > 0_fx,
                        .repairs = gun.repair > 0_fx});
}

// Returns whether it did anything to its victim, for good or ill.
bool strike(World& world, const Rules& rules, const Shot& shot, const Impact& impact) {
    const Weapon& gun = (*rules.content)[shot.weapon];
    if (gun.repair > 0_fx && are_allies(find_target(world, impact.victim)->team, shot.team))
        return apply_repair(world, rules, impact.victim, {shot.shooter, shot.weapon, impact.position});
    if (gun.damage == 0_fx) return false;
    return apply_damage(world, rules, impact.victim,
                        {EventKind::gun_hit, shot.shooter, shot.team, shot.weapon, gun.damage, impact.position});
}

// A shot that met something, or ran out of range.
struct ShotEnd {
    std::size_t shot = 0;
    std::optional<Impact> impact;
};

// It changes only this shot.
std::optional<ShotEnd> move_shot(World& world, const Rules& rules, std::size_t index) {
    Shot& shot = world.shots[index];
    if (const std::optional<Impact> impact = find_impact_of(world, rules, shot)) return ShotEnd{index, impact};
    shot.position += shot.move;
    return world.tick < shot.ends ? std::nullopt : std::optional(ShotEnd{index});
}

// Returns false if the shot flies on after all, because an earlier one of this tick destroyed its victim.
bool end_shot(World& world, const Rules& rules, const ShotEnd& end) {
    if (!end.impact || end.impact->victim == EntityId::none) return true;
    if (!find_target(world, end.impact->victim)) {
        const std::optional<ShotEnd> later = move_shot(world, rules, end.shot);
        return later && end_shot(world, rules, *later);
    }
    const Shot& shot = world.shots[end.shot];
    Ship* shooter = find_ship(world, shot.shooter);
    if (strike(world, rules, shot, *end.impact) && shooter) ++shooter->hits;
    return true;
}

}  // namespace

std::optional<Impact> find_impact(const World& world, const Rules& rules, const ProjectileStep& projectile) {
    const Vec3 to = projectile.from + projectile.move;
    std::optional<Fixed> first;
    EntityId victim = EntityId::none;
    if (const std::optional<mesh::Hit> hit = rules.terrain.trace(projectile.from, to)) first = hit->fraction;
    const std::optional<VesselHit> hull = trace_vessels(world, rules, projectile.from, to, projectile.view_lag);
    if (hull && (!first || hull->fraction < *first)) {
        first = hull->fraction;
        victim = hull->vessel;
    }
    const auto meet = [&](std::uint16_t item) {
        const EntityId id{item};
        if (id == projectile.shooter) return;
        const std::optional<ShipId> ship = ship_of(id);
        const std::optional<Fixed> fraction = ship ? sweep_against_ship(world, rules, projectile, *ship)
                                                   : sweep_against_object(world, rules, projectile, id);
        if (!fraction || (first && *first <= *fraction)) return;
        first = fraction;
        victim = id;
    };
    const auto search = [&](Vec3 start, Vec3 end) {
        world.bodies(projectile.view_lag).for_each(grown(spanning(start, end), projectile.reach), meet);
    };
    Vec3 searched_to = projectile.from;
    for (int left = mesh::length_bound(projectile.move).raw / longest_search.raw; left > 0; --left) {
        const Vec3 next = searched_to + (to - searched_to) / (left + 1);
        search(std::exchange(searched_to, next), next);
    }
    search(searched_to, to);
    if (first) return Impact{clamped(projectile.from + projectile.move * *first, world_box), victim};
    if (!overlap(Box::at(to), world_box)) return Impact{clamped(to, world_box)};
    return std::nullopt;
}

void add_shots(World& world, const Rules& rules, const Bolt& bolt, unsigned shot_number, const Shooter& shooter) {
    const Weapon& gun = (*rules.content)[shooter.weapon];
    const Tick ends = world.tick + lifetime_of(gun) - Ticks(1);
    for (unsigned i = 0; i < gun.pellets && world.shots.size() < max_shots; ++i) {
        const Bolt pellet = pellet_of(bolt, gun, shot_number, i);
        const Vec3 move = gun.kind == WeaponKind::beam ? path_of(pellet, gun) : per_tick(pellet.velocity);
        world.shots.push_back({pellet.position, move, ends, shooter.id, shooter.team, shooter.weapon,
                               static_cast<std::uint8_t>(shooter.view_lag.count())});
    }
}

void move_shots(World& world, const Rules& rules, const TaskRunner& tasks) {
    const auto move = [&](std::size_t number, std::vector<ShotEnd>& ends) {
        const TaskRunner::Range range = TaskRunner::range_of(world.shots.size(), number);
        const auto shots = std::span(world.shots).subspan(range.begin, range.end - range.begin);
        for (const Shot& shot : shots) {
            world.bodies(Ticks(shot.view_lag)).prefetch_start(shot.position);
            world.bodies(Ticks(shot.view_lag)).prefetch_start(shot.position + shot.move);
        }
        for (const Shot& shot : shots) {
            world.bodies(Ticks(shot.view_lag)).prefetch_list(shot.position);
            world.bodies(Ticks(shot.view_lag)).prefetch_list(shot.position + shot.move);
        }
        for (std::size_t shot = range.begin; shot < range.end; ++shot) {
            if (const std::optional<ShotEnd> end = move_shot(world, rules, shot)) ends.push_back(*end);
        }
    };
    std::vector<std::size_t> ended;
    for (const auto& ends : tasks.collect<std::vector<ShotEnd>>(TaskRunner::ranges_in(world.shots.size()), move)) {
        for (const ShotEnd& end : ends) {
            if (end_shot(world, rules, end)) ended.push_back(end.shot);
        }
    }

    // From the back, so that the shot that fills each gap is one that flies on.
    for (const auto shot : ended | std::views::reverse) {
        world.shots[shot] = world.shots.back();
        world.shots.pop_back();
    }
}

}  // namespace farplane::sim
