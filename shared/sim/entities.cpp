#include "shared/sim/entities.hpp"

#include <algorithm>

#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

// A free id is used again only once this many others are waiting, so that clients have seen its last holder go.
constexpr std::size_t least_free_ids = 64;

// A position history's box grows with each move, and is fitted afresh this often.
constexpr std::uint32_t refit_period = 8;

void extend_history(PositionHistory& history, Tick tick, Vec3 position, bool refit) {
    history.positions[tick.raw % PositionHistory::length] = position;
    history.box = merged(history.box, Box::at(position));
    if (!refit) return;
    Box box = Box::at(position);
    for (const Vec3 earlier : history.positions) box = merged(box, Box::at(earlier));
    history.box = box;
}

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
                   .lives = last.lives};
}

void emit_event(World& world, Event event) {
    event.tick = world.tick;
    event.position = clamped(event.position, world_box);
    world.events.push_back(event);
}

void index_bodies(World& world, const Rules& rules) {
    const Content& content = *rules.content;
    const bool rewinds = std::ranges::any_of(world.shots, [](const Shot& shot) { return shot.view_lag > 0; });
    world.bodies.clear();
    world.past_bodies.clear();
    const auto insert = [&](EntityId id, const Box& last_tick, const Box& history, Fixed radius) {
        world.bodies.insert(static_cast<std::uint16_t>(id), grown(last_tick, radius));
        if (rewinds) world.past_bodies.insert(static_cast<std::uint16_t>(id), grown(history, radius));
    };

    for_each_live_ship(world, [&](EntityId id, const Ship& ship) {
        PositionHistory& history = world.position_histories[index_of(id)];
        const Vec3 position = ship.flight.pose.position;
        extend_history(history, world.tick, position, (world.tick.raw + index_of(id)) % refit_period == 0);
        insert(id, spanning(history.at(world.tick - Ticks(1)), position), history.box,
               content[ship.status.ship_class].radius);
    });
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        const WorldObject& object = world.objects[i];
        const bool is_warhead = object.kind == ContactKind::missile || object.kind == ContactKind::mine;
        const bool fragile = is_warhead && content[WeaponId{object.type}].fragile;
        if (!object.alive || !(fragile || is_hard_point(object.kind))) continue;
        const Vec3 move = per_tick(object.velocity);
        const Vec3 next = object.pose.position + move;
        insert(object_id(i), spanning(object.pose.position, next),
               spanning(object.pose.position - move * max_view_lag.count(), next),
               radius_of(content, object.kind, object.type));
    }
}

}  // namespace farplane::sim
