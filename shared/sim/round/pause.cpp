#include "shared/sim/round/pause.hpp"

#include <algorithm>

#include "shared/sim/entities.hpp"

namespace farplane::sim {
namespace {

static_assert(resume_countdown.count() < Flight::frozen_until_told);

// Every Tick of a Ship, a WorldObject, a Shot and the World must be listed in these two.
void postpone(Ship& ship, Ticks delay) {
    for (Tick* moment : {&ship.spawned, &ship.last_hurt, &ship.last_attacked, &ship.burst_ends, &ship.next_missile,
                         &ship.next_flare}) {
        *moment = *moment + delay;
    }
}

void postpone(World& world, Ticks delay) {
    for (Tick* moment : {&world.phase_began, &world.round.phase_ends, &world.round.clock_stands_at}) {
        *moment = *moment + delay;
    }
    for (Ship& ship : world.ships) postpone(ship, delay);
    for (WorldObject& object : world.objects) object.due = object.due + delay;
    for (Shot& shot : world.shots) shot.ends = shot.ends + delay;
}

// Freezes a live ship for as long as the round's pause lasts.
void freeze(const World& world, Ship& ship) {
    switch (world.round.pause) {
    case Pause::none: ship.flight.frozen_for = 0; break;
    case Pause::waiting: ship.flight.frozen_for = Flight::frozen_until_told; break;
    case Pause::counting_down:
        ship.flight.frozen_for = static_cast<std::uint8_t>((world.round.clock_stands_at - world.tick).count());
        break;
    }
    ++ship.status.flight_overrides;
}

// A beacon is dropped by the first step without its carrier, and in a pause there has been none.
bool has_beacon(const World& world, ShipId id) {
    return std::ranges::any_of(
        world.mode.beacons, [&](const Beacon& beacon) { return world.object(beacon.object).owner == entity_of(id); });
}

void set_pause(World& world, Pause pause) {
    world.round.pause = pause;
    for_each_live_ship(world, [&](EntityId, Ship& ship) { freeze(world, ship); });
}

}  // namespace

void pause_round(World& world) {
    if (world.round.phase != Phase::playing || world.round.pause == Pause::waiting) return;
    world.round.clock_stands_at = world.round.clock(world.tick);
    set_pause(world, Pause::waiting);
}

void resume_round(World& world) {
    if (world.round.pause != Pause::waiting) return;
    postpone(world, world.tick + resume_countdown - world.round.clock_stands_at);
    set_pause(world, Pause::counting_down);
}

void end_pause_if_due(World& world) {
    RoundStatus& round = world.round;
    if (round.pause != Pause::counting_down || world.tick != round.clock_stands_at) return;
    round.pause = Pause::none;
    round.clock_stands_at = {};
}

SavedShip save_ship(const World& world, ShipId id) { return {world[id], world.round.clock(world.tick)}; }

void restore_ship(World& world, ShipId id, const SavedShip& saved) {
    Ship& ship = world[id];
    const ShipStatus added = ship.status;
    const WingId wing = ship.wing;
    ship = saved.ship;
    ship.wing = wing;
    postpone(ship, world.round.clock(world.tick) - saved.clock);

    ShipStatus& status = ship.status;
    status.life = static_cast<std::uint8_t>(added.life + 1);
    status.lock = {};
    status.being_locked = false;
    ship.zones = 0;
    if (status.carrying && !has_beacon(world, id)) {
        status.carrying = false;
        status.order = added.order;
    }
    if (added.order != ObjectiveId::none && !status.carrying) status.order = added.order;
    status.incoming_missile = status.attacker = EntityId::none;
    freeze(world, ship);

    world.position_histories[index_of(id)].positions.fill(ship.flight.pose.position);
    std::erase(world.disowned, entity_of(id));
}

}  // namespace farplane::sim
