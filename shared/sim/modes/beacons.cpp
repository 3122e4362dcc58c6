#include "shared/sim/modes/beacons.hpp"

#include <algorithm>

#include "shared/sim/entities.hpp"

namespace farplane::sim {
namespace {

void emit_beacon_event(World& world, const Beacon& beacon, EventKind kind, EntityId actor) {
    const Vec3 position = world.object(beacon.object).pose.position;
    emit_event(world, {.kind = kind, .actor = actor, .subject = beacon.object, .position = position});
}

bool is_at_goal(const World& world, const Beacon& beacon, const Ship& carrier) {
    for (std::size_t i = 0; i < world.mode.zones.size(); ++i) {
        const Zone& zone = world.mode.zones[i];
        if ((beacon.goals & bit_of(static_cast<ZoneId>(i))) == 0 || !zone.serves(carrier.status.team)) continue;
        if (within(carrier.flight.pose.position, zone.sphere.centre, zone.sphere.radius)) return true;
    }
    return false;
}

void follow_carrier(World& world, const Beacon& beacon, const Ship& carrier) {
    WorldObject& object = world.object(beacon.object);
    object.pose = carrier.flight.pose;
    object.velocity = carrier.flight.velocity;
    if (!is_at_goal(world, beacon, carrier)) return;
    emit_beacon_event(world, beacon, EventKind::beacon_captured, object.owner);
    send_home(world, beacon);
}

void drop(World& world, const Beacon& beacon) {
    WorldObject& object = world.object(beacon.object);
    emit_beacon_event(world, beacon, EventKind::beacon_dropped, object.owner);
    object.owner = EntityId::none;
    object.velocity = {};
    object.due = world.tick + beacon.return_time;
}

// Taking it ends spawn protection and raises the shield, so a run starts even.
void hand_to(World& world, const Rules& rules, const Beacon& beacon, EntityId taker, Ship& ship) {
    WorldObject& object = world.object(beacon.object);
    object.owner = taker;
    object.displaced = true;
    ship.status.carrying = true;
    ship.status.protected_for = {};
    if ((*rules.content)[ship.status.ship_class].shield > 0_fx) ship.status.shield = 1_fx;
    ++ship.status.flight_overrides;
    emit_beacon_event(world, beacon, EventKind::beacon_taken, taker);
}

void wait_for_ships(World& world, const Rules& rules, const Beacon& beacon) {
    WorldObject& object = world.object(beacon.object);
    EntityId defender = EntityId::none;
    const Sphere reach{object.pose.position, rules.content->object_classes.beacon.radius};
    for_each_ship_touching(world, rules, reach, [&](EntityId toucher, Ship& ship) {
        if (are_allies(ship.status.team, object.team)) {
            defender = toucher;
        } else if (object.owner == EntityId::none && !ship.status.carrying) {
            hand_to(world, rules, beacon, toucher, ship);
        }
    });
    if (!object.displaced || object.owner != EntityId::none) return;

    // A defender hurries it home rather than returning it at once, so a pressed attack can pick it up again.
    if (defender != EntityId::none) object.due = object.due - Ticks(beacon.defender_speedup);
    if (world.tick < object.due) return;
    emit_beacon_event(world, beacon, EventKind::beacon_returned, defender);
    send_home(world, beacon);
}

}  // namespace

EntityId add_beacon(World& world, const Rules& rules, Team team, Vec3 home) {
    const EntityId id = add_object(world, {.kind = ContactKind::beacon, .team = team, .pose = {home}});
    if (id != EntityId::none) {
        world.mode.beacons.push_back({.object = id, .home = home, .return_time = rules.tuning().capture.return_time});
    }
    return id;
}

Beacon* find_beacon(World& world, EntityId id) {
    const auto found = std::ranges::find(world.mode.beacons, id, &Beacon::object);
    return found == world.mode.beacons.end() ? nullptr : &*found;
}

void send_home(World& world, const Beacon& beacon) {
    WorldObject& object = world.object(beacon.object);
    if (Ship* carrier = find_ship(world, object.owner)) {
        carrier->status.carrying = false;
        ++carrier->status.flight_overrides;
    }
    object.owner = EntityId::none;
    object.displaced = false;
    object.pose = {beacon.home};
    object.velocity = {};
    ++object.life;
}

void remove_beacon(World& world, EntityId id) {
    send_home(world, *find_beacon(world, id));
    std::erase_if(world.mode.beacons, [id](const Beacon& beacon) { return beacon.object == id; });
    remove_object(world, id);
}

void run_beacons(World& world, const Rules& rules) {
    if (is_decided(world.round.phase)) return;
    for (const Beacon& beacon : world.mode.beacons) {
        const EntityId owner = world.object(beacon.object).owner;
        const Ship* carrier = find_ship(world, owner);
        if (owner == EntityId::none) {
            wait_for_ships(world, rules, beacon);
        } else if (carrier && carrier->status.carrying) {
            follow_carrier(world, beacon, *carrier);
        } else {
            drop(world, beacon);
        }
    }
}

}  // namespace farplane::sim
