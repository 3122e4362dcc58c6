#pragma once

#include <optional>

#include "shared/mesh/sweep.hpp"
#include "shared/sim/world.hpp"

// Finding, adding and removing ships and objects, for the parts of a step and for scripts.

namespace farplane::sim {

[[nodiscard]] constexpr EntityId object_id(std::size_t index) { return static_cast<EntityId>(max_ships + index); }

// Null unless the id names a ship that is present, alive or not.
[[nodiscard]] inline Ship* find_ship(World& world, EntityId id) {
    const std::optional<ShipId> ship = ship_of(id);
    return ship && world.has(*ship) ? &world[*ship] : nullptr;
}

// Calls visit(id, ship) for each, by ascending id.
void for_each_live_ship(auto& world, const auto& visit) {
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        if (world.ships[i].status.alive) visit(static_cast<EntityId>(i), world.ships[i]);
    }
}

// Calls visit(ship) for each, as tasks. It may change that ship alone, and read no other.
void for_each_live_ship(World& world, const TaskRunner& tasks, const auto& visit) {
    tasks.for_each_range(world.ships.size(), [&](TaskRunner::Range range) {
        for (std::size_t i = range.begin; i < range.end; ++i) {
            if (world.ships[i].status.alive) visit(world.ships[i]);
        }
    });
}

// Calls visit(id, ship) for each live ship that touched a sphere during this tick.
void for_each_ship_touching(World& world, const Rules& rules, const Sphere& sphere, const auto& visit) {
    world.bodies().for_each(box_of(sphere), [&](std::uint16_t item) {
        Ship* ship = find_ship(world, EntityId{item});
        if (!ship || !ship->status.alive) return;
        const Vec3 from = world.position_histories[item].at(world.tick - Ticks(1));
        const Fixed reach = sphere.radius + (*rules.content)[ship->status.ship_class].radius;
        if (mesh::sweep_sphere(from - sphere.centre, ship->flight.pose.position - from, reach))
            visit(EntityId{item}, *ship);
    });
}

// What aiming at an entity needs to know.
struct TargetInfo {
    ContactKind kind{};
    Team team = Team::none;
    std::uint8_t life = 0;
    bool invulnerable = false;
    Vec3 position;
    Vec3 velocity;
};

// Nothing unless the id names something alive. Any id is safe.
[[nodiscard]] std::optional<TargetInfo> find_target(const World& world, EntityId id);

// Gives EntityId::none when every id is in use. It may move the other objects in memory.
EntityId add_object(World& world, WorldObject object);
void remove_object(World& world, EntityId id);

// Takes a ship out of play, with nothing scored.
void despawn(Ship& ship, Ticks respawn_in);

// Stamps an event with the present tick, and adds it to this step's.
void emit_event(World& world, Event event);

// Whether it is a sphere that a shot can hit. A vessel has its real shape instead.
[[nodiscard]] bool has_body(const Content& content, const WorldObject& object);

// Builds this tick's grid, from the ships' bodies and those of the objects.
void index_bodies(World& world, const Rules& rules, std::vector<GridBox> bodies, const TaskRunner& tasks);

// Nothing that a ship did is credited to the next holder of its id, or to its new team. One pass serves all who left.
void forget_disowned(World& world);

}  // namespace farplane::sim
