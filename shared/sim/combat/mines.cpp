#include "shared/sim/combat/mines.hpp"

#include <algorithm>
#include <vector>

#include "shared/sim/combat/armament.hpp"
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

// `mines` has the id of every live mine, once, and maybe others.
void make_room_for_mine(World& world, std::span<const EntityId> mines, EntityId owner, int most_of_its_own) {
    MineCount all;
    MineCount own;
    for (const EntityId id : mines) {
        const WorldObject& object = world.object(id);
        if (!object.alive || object.kind != ContactKind::mine) continue;
        all.add(world, id);
        if (object.owner == owner) own.add(world, id);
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

void lay_mine(World& world, const Rules& rules, EntityId id, std::vector<EntityId>& mines) {
    Ship& ship = world.ships[index_of(id)];
    const ShipClass& ship_class = (*rules.content)[ship.status.ship_class];
    const WeaponId weapon_id = ordnance_of(*rules.content, ship.status).value_or(WeaponId{});
    const Weapon& weapon = (*rules.content)[weapon_id];
    make_room_for_mine(world, mines, id, ordnance_capacity(*rules.content, ship.status));

    // At the edge of the ship's own sphere, where there can be no terrain.
    const Vec3 tail = ship.flight.pose.position - forward_of(ship.flight.pose.orientation) * ship_class.radius;
    const WorldObject mine{.kind = ContactKind::mine,
                           .type = static_cast<std::uint8_t>(weapon_id),
                           .team = ship.status.team,
                           .owner = id,
                           .pose = {clamped(tail, world_box), ship.flight.pose.orientation},
                           .due = world.tick + weapon.arm_time + weapon.lifetime};
    const EntityId laid = add_object(world, mine);
    if (laid == EntityId::none) return;
    if (std::ranges::find(mines, laid) == mines.end()) mines.push_back(laid);
    --ship.status.missiles;
    ship.status.protected_for = {};
    ship.next_missile = world.tick + weapon.reload;
}

}  // namespace

bool wants_to_lay_mine(const World& world, const Ship& ship) {
    return ship.input.launch && ship.status.missiles > 0 && !ship.flight.cruising && world.tick >= ship.next_missile;
}

void lay_mines(World& world, const Rules& rules, std::span<const EntityId> layers) {
    if (layers.empty()) return;
    std::vector<EntityId> mines;
    for (std::size_t i = world.permanent_objects; i < world.objects.size(); ++i) {
        if (world.objects[i].alive && world.objects[i].kind == ContactKind::mine) mines.push_back(object_id(i));
    }
    for (const EntityId id : layers) lay_mine(world, rules, id, mines);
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
