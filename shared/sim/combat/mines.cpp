#include "shared/sim/combat/mines.hpp"

#include "shared/sim/combat/damage.hpp"
#include "shared/sim/combat/warheads.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

// Counts some of the mines, and finds the one of them that has the least time left.
struct MineCount {
    int mines = 0;
    EntityId oldest = EntityId::none;

    void add(const World& world, EntityId id) {
        ++mines;
        if (oldest == EntityId::none || world.object(id).due < world.object(oldest).due) oldest = id;
    }
};

void make_room_for_mine(World& world, EntityId owner, int most_of_its_own) {
    MineCount all;
    MineCount own;
    for (std::size_t i = world.permanent_objects; i < world.objects.size(); ++i) {
        const WorldObject& object = world.objects[i];
        if (!object.alive || object.kind != ContactKind::mine) continue;
        all.add(world, object_id(i));
        if (object.owner == owner) own.add(world, object_id(i));
    }
    if (own.mines >= most_of_its_own) {
        remove_object(world, own.oldest);
    } else if (all.mines >= max_mines) {
        remove_object(world, all.oldest);
    }
}

// Only an enemy sets a mine off, even with friendly fire.
EntityId find_intruder(World& world, const Rules& rules, const WorldObject& mine, const Weapon& weapon) {
    const Sphere reach{mine.pose.position, weapon.trigger_radius};
    EntityId intruder = EntityId::none;
    for_each_ship_touching(world, rules, reach, [&](EntityId id, const Ship& ship) {
        const bool is_enemy = id != mine.owner && !are_allies(ship.status.team, mine.team);
        if (intruder != EntityId::none || !is_enemy || !is_vulnerable(ship.status, mine.team, rules)) return;
        if (!rules.terrain.trace(reach.centre, ship.flight.pose.position)) intruder = id;
    });
    return intruder;
}

}  // namespace

void run_mine_layer(World& world, const Rules& rules, EntityId id, Ship& ship, WeaponId weapon_id) {
    if (!ship.input.launch || ship.status.missiles == 0 || ship.flight.cruising || world.tick < ship.next_missile)
        return;
    const ShipClass& ship_class = (*rules.content)[ship.status.ship_class];
    const Weapon& weapon = (*rules.content)[weapon_id];
    make_room_for_mine(world, id, ship_class.missiles);

    // At the edge of the ship's own sphere, where there can be no terrain.
    const Vec3 tail = ship.flight.pose.position - forward_of(ship.flight.pose.orientation) * ship_class.radius;
    const WorldObject mine{.kind = ContactKind::mine,
                           .type = static_cast<std::uint8_t>(weapon_id),
                           .team = ship.status.team,
                           .owner = id,
                           .pose = {clamped(tail, world_box), ship.flight.pose.orientation},
                           .due = world.tick + weapon.arm_time + weapon.lifetime};
    if (add_object(world, mine) == EntityId::none) return;
    --ship.status.missiles;
    ship.status.protected_for = {};
    ship.next_missile = world.tick + weapon.reload;
}

void run_mine(World& world, const Rules& rules, EntityId id, WorldObject& mine) {
    const Ship* owner = find_ship(world, mine.owner);
    if (!owner || owner->status.team != mine.team || world.tick >= mine.due) {
        remove_object(world, id);
        return;
    }
    const Weapon& weapon = (*rules.content)[WeaponId{mine.type}];
    mine.firing = mine.due - world.tick <= weapon.lifetime;
    const EntityId intruder = mine.firing ? find_intruder(world, rules, mine, weapon) : EntityId::none;
    if (intruder != EntityId::none) detonate(world, rules, id, mine, {mine.pose.position, intruder});
}

}  // namespace farplane::sim
