#include "shared/sim/world.hpp"

#include "shared/sim/combat/damage.hpp"
#include "shared/sim/combat/missiles.hpp"
#include "shared/sim/combat/pickups.hpp"
#include "shared/sim/combat/shots.hpp"
#include "shared/sim/combat/turrets.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/modes/beacons.hpp"
#include "shared/sim/modes/zones.hpp"
#include "shared/sim/physics/collisions.hpp"
#include "shared/sim/physics/flight.hpp"
#include "shared/sim/round/referee.hpp"
#include "shared/sim/round/spawning.hpp"

namespace farplane::sim {
namespace {

void take_inputs(World& world, std::span<const Input> inputs) {
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        Ship& ship = world.ships[i];
        const EntityId last_target = ship.input.target;
        ship.input = i < inputs.size() ? inputs[i] : Input{};
        ship.input.view_lag = std::clamp(ship.input.view_lag, Ticks{}, max_view_lag);
        if (ship.input.target != last_target) ship.status.lock = {};
    }
}

void fire_gun(World& world, const Rules& rules, EntityId id, Ship& ship) {
    const ShipClass& ship_class = (*rules.content)[ship.status.ship_class];
    const WeaponId gun_id = gun_of(ship_class, ship.input.second_gun);
    const Weapon& gun = (*rules.content)[gun_id];
    const Bolt bolt = bolt_from(ship.flight.pose, ship_class, gun, ship.flight.shots_fired);
    // A muzzle can poke through a thin wall that the ship rests against.
    if (!rules.terrain.trace(ship.flight.pose.position, bolt.position)) {
        add_shots(world, rules, bolt, ship.flight.shots_fired, {gun_id, id, ship.status.team, ship.input.view_lag});
    }
    ship.shots += gun.pellets;
    ship.burst_ends = world.tick + shown_firing_for(gun);
    ship.status.protected_for = {};
}

void fly_ships(World& world, const Rules& rules) {
    const CollisionTuning& collisions = rules.tuning().collisions;
    for_each_live_ship(world, [&](EntityId id, Ship& ship) {
        const FlightOutcome outcome = step_ship(ship.flight, ship.status, ship.input, rules);
        if (outcome.fired) fire_gun(world, rules, id, ship);
        if (outcome.impact > collisions.harmless_speed) {
            apply_damage(world, rules, id,
                         {.kind = EventKind::collision,
                          .damage = impact_damage(collisions, outcome.impact),
                          .position = ship.flight.pose.position});
        }
    });
}

}  // namespace

void step(World& world, const Rules& rules, std::span<const Input> inputs) {
    ++world.tick;
    world.events.clear();
    world.mode.triggers.clear();
    run_phases(world, rules);
    take_inputs(world, inputs);
    fly_ships(world, rules);
    index_bodies(world, rules);
    collide_ships(world, rules);
    run_turrets(world, rules);
    move_shots(world, rules);
    run_launchers(world, rules);
    move_missiles(world, rules);
    run_pickups(world, rules);
    regain_shields(world, rules);
    run_beacons(world, rules);
    run_zones(world);
    spawn_ships(world, rules);
}

}  // namespace farplane::sim
