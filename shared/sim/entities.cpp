#include "shared/sim/entities.hpp"

#include <algorithm>
#include <bitset>

#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

// A free id is used again only once this many others are waiting, so that clients have seen its last holder go.
constexpr std::size_t least_free_ids = 64;

// A lagging shot finds a missile by where it really was, but judges it wound back in a straight line. Its box is larger
// by so many ticks of its flight, to cover the difference.
constexpr int winding_slack_ticks = 4;

}  // namespace

std::optional<TargetInfo> find_target(const World& world, EntityId id) {
    if (index_of(id) < world.ships.size()) {
        const Ship& ship = world.ships[index_of(id)];
        const ShipStatus& status = ship.status;
        if (!status.alive) return std::nullopt;
        return TargetInfo{ContactKind::ship,         status.team,         status.life, status.protected_for > Ticks{},
                          ship.flight.pose.position, ship.flight.velocity};
    }
    if (ship_of(id) || id >= object_id(world.objects.size())) return std::nullopt;
    const WorldObject& object = world.object(id);
    if (!object.alive) return std::nullopt;
    return TargetInfo{object.kind,         object.team,          object.life,
                      object.invulnerable, object.pose.position, object.velocity};
}

EntityId add_object(World& world, WorldObject object) {
    EntityId id = object_id(world.objects.size());
    if (id != EntityId::none && world.free_object_ids.size() <= least_free_ids) {
        world.objects.emplace_back();
    } else if (!world.free_object_ids.empty()) {
        id = world.free_object_ids.front();
        world.free_object_ids.pop_front();
    } else {
        return EntityId::none;
    }
    object.alive = true;
    object.life = static_cast<std::uint8_t>(world.object(id).life + 1);
    world.object(id) = object;
    return id;
}

void remove_object(World& world, EntityId id) {
    world.object(id).alive = false;
    world.free_object_ids.push_back(id);
}

void despawn(Ship& ship, Ticks respawn_in) {
    const ShipStatus last = ship.status;
    ship.status = {.ship_class = last.ship_class,
                   .team = last.team,
                   .life = last.life,
                   .flight_overrides = last.flight_overrides,
                   .respawn_in = respawn_in,
                   .attacker = last.attacker,
                   .order = last.order,
                   .lives = last.lives,
                   .loadout = last.loadout};
}

void emit_event(World& world, Event event) {
    event.tick = world.tick;
    event.position = clamped(event.position, world_box);
    world.events.push_back(event);
}

bool has_body(const Content& content, const WorldObject& object) {
    if (!object.alive || object.kind == ContactKind::vessel) return false;
    const bool is_warhead = object.kind == ContactKind::missile || object.kind == ContactKind::mine;
    return is_warhead ? content[WeaponId{object.type}].fragile : is_hard_point(object.kind);
}

void index_bodies(World& world, const Rules& rules, std::vector<GridBox> bodies, const TaskRunner& tasks) {
    const auto find_body = [&](std::size_t i, std::vector<GridBox>& found) {
        const WorldObject& object = world.objects[i];
        if (!has_body(*rules.content, object)) return;
        const Vec3 move = per_tick(object.velocity);
        const Fixed reach =
            radius_of(*rules.content, object.kind, object.type) + mesh::length_bound(move) * winding_slack_ticks;
        found.emplace_back(grown(spanning(object.pose.position, object.pose.position + move), reach),
                           static_cast<std::uint16_t>(object_id(i)));
    };
    for (const auto& found : tasks.collect_by_range<std::vector<GridBox>>(world.objects.size(), find_body))
        bodies.insert(bodies.end(), found.begin(), found.end());
    world.body_grids[world.tick.raw % world.body_grids.size()].build(bodies, tasks);
}

void forget_disowned(World& world) {
    if (world.disowned.empty()) return;
    std::bitset<max_entities + 1> is_disowned;
    for (const EntityId id : world.disowned) is_disowned[index_of(id)] = true;
    world.disowned.clear();

    std::erase_if(world.shots, [&](const Shot& shot) { return is_disowned[index_of(shot.shooter)]; });
    for (std::size_t i = world.permanent_objects; i < world.objects.size(); ++i) {
        const WorldObject& object = world.objects[i];
        if (object.alive && is_disowned[index_of(object.owner)] && !traits_of(object.kind).carriable)
            remove_object(world, object_id(i));
    }
    for (Ship& ship : world.ships) {
        if (is_disowned[index_of(ship.status.attacker)]) ship.status.attacker = EntityId::none;
    }
    for (std::size_t i = 0; i < world.ledgers.size(); ++i) {
        if (is_disowned[i]) world.ledgers[i].end_life();
        for (Attack& attack : world.ledgers[i].attacks) {
            if (is_disowned[index_of(attack.attacker)]) attack = {};
        }
    }
}

}  // namespace farplane::sim
