#include "shared/sim/shots.hpp"

#include "shared/mesh/sweep.hpp"
#include "shared/sim/damage.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

// More than 4,096 ships can have in flight with the built-in guns. Past it, a shot is lost.
constexpr std::size_t max_shots = 65536;

std::optional<Fixed> meet_ship(const World& world, const Rules& rules, const Stroke& stroke, ShipId id) {
    const Ship& ship = world[id];
    const Tick then = world.tick - stroke.view_lag;
    if (!is_fair_game(ship.condition, stroke.team, rules) || then <= ship.spawned) return std::nullopt;
    const Trail& trail = world.trails[index_of(id)];
    const Vec3 from = trail.at(then - Ticks(1));
    const Fixed radius = (*rules.content)[ship.condition.ship_class].radius + stroke.reach;
    return sweep_sphere(stroke.from - from, stroke.move - (trail.at(then) - from), radius);
}

// A missile flies straight enough to be wound back by its velocity.
std::optional<Fixed> meet_device(const Rules& rules, const Stroke& stroke, const Device& device) {
    if (!device.alive) return std::nullopt;
    if (!is_hard_point(device.kind)) {
        const bool own = device.owner == stroke.shooter || are_allies(device.team, stroke.team);
        if (own || stroke.reach > 0_fx) return std::nullopt;
    }
    const Vec3 move = per_tick(device.velocity);
    const Vec3 from = device.pose.position - move * stroke.view_lag.count();
    return sweep_sphere(stroke.from - from, stroke.move - move, radius_of(*rules.content, device.kind, device.type));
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
    const Blow blow{EventKind::gun_hit, shot.shooter, shot.team, shot.weapon, (*rules.content)[shot.weapon].damage,
                    impact->position};
    Ship* shooter = find_ship(world, shot.shooter);
    if (strike(world, rules, impact->victim, blow) && shooter) ++shooter->hits;
    return false;
}

}  // namespace

std::optional<Impact> find_impact(const World& world, const Rules& rules, const Stroke& stroke) {
    const Vec3 to = stroke.from + stroke.move;
    std::optional<Fixed> first;
    EntityId victim = EntityId::none;
    if (const std::optional<Hit> hit = rules.terrain.trace(stroke.from, to)) first = hit->fraction;
    const auto meet = [&](std::uint16_t item) {
        const EntityId id{item};
        if (id == stroke.shooter) return;
        const std::optional<ShipId> ship = ship_of(id);
        const std::optional<Fixed> fraction =
            ship ? meet_ship(world, rules, stroke, *ship) : meet_device(rules, stroke, world.device(id));
        if (!fraction || (first && *first <= *fraction)) return;
        first = fraction;
        victim = id;
    };
    const Box reach = grown(spanning(stroke.from, to), stroke.reach);
    if (stroke.view_lag == Ticks{}) {
        world.bodies.for_each(reach, meet);
    } else {
        world.past_bodies.for_each(reach, meet);
    }
    if (first) return Impact{clamped(stroke.from + stroke.move * *first, world_box), victim};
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

}  // namespace farplane
