#include "shared/sim/entities.hpp"

#include <algorithm>

#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

// An id rests behind this many others before it is used again, so that a watcher has seen its last holder go.
constexpr std::size_t resting_ids = 64;

// A trail's box grows with each move, and is fitted afresh this often.
constexpr std::uint32_t refit_period = 8;

void extend_trail(Trail& trail, Tick tick, Vec3 position, bool refit) {
    trail.positions[tick.raw % Trail::length] = position;
    trail.box = merged(trail.box, Box::at(position));
    if (!refit) return;
    Box box = Box::at(position);
    for (const Vec3 earlier : trail.positions) box = merged(box, Box::at(earlier));
    trail.box = box;
}

}  // namespace

std::optional<Mark> find_mark(const World& world, EntityId id) {
    if (index_of(id) < world.ships.size()) {
        const Ship& ship = world.ships[index_of(id)];
        const Condition& condition = ship.condition;
        if (!condition.alive) return std::nullopt;
        return Mark{ContactKind::ship,         condition.team,      condition.life, condition.protected_for > Ticks{},
                    ship.flight.pose.position, ship.flight.velocity};
    }
    if (ship_of(id) || id >= device_id(world.devices.size())) return std::nullopt;
    const Device& device = world.device(id);
    if (!device.alive) return std::nullopt;
    return Mark{device.kind, device.team, device.life, device.invulnerable, device.pose.position, device.velocity};
}

EntityId add_device(World& world, Device device) {
    EntityId id = device_id(world.devices.size());
    if (id != EntityId::none && world.free_devices.size() <= resting_ids) {
        world.devices.emplace_back();
    } else if (!world.free_devices.empty()) {
        id = world.free_devices.front();
        world.free_devices.pop_front();
    } else {
        return EntityId::none;
    }
    device.alive = true;
    device.life = static_cast<std::uint8_t>(world.device(id).life + 1);
    world.device(id) = device;
    return id;
}

void remove_device(World& world, EntityId id) {
    world.device(id).alive = false;
    world.free_devices.push_back(id);
}

void take_out(Ship& ship, Ticks respawn_in) {
    const Condition last = ship.condition;
    ship.condition = {.ship_class = last.ship_class,
                      .team = last.team,
                      .life = last.life,
                      .knocks = last.knocks,
                      .respawn_in = respawn_in,
                      .attacker = last.attacker};
}

void announce(World& world, Event event) {
    event.tick = world.tick;
    event.position = clamped(event.position, world_box);
    world.events.push_back(event);
}

void index_bodies(World& world, const Rules& rules) {
    const Content& content = *rules.content;
    const bool rewinds = std::ranges::any_of(world.shots, [](const Shot& shot) { return shot.view_lag > 0; });
    world.bodies.clear();
    world.past_bodies.clear();
    const auto insert = [&](EntityId id, const Box& last_tick, const Box& trail, Fixed radius) {
        world.bodies.insert(static_cast<std::uint16_t>(id), grown(last_tick, radius));
        if (rewinds) world.past_bodies.insert(static_cast<std::uint16_t>(id), grown(trail, radius));
    };

    for_each_live_ship(world, [&](EntityId id, const Ship& ship) {
        Trail& trail = world.trails[index_of(id)];
        const Vec3 position = ship.flight.pose.position;
        extend_trail(trail, world.tick, position, (world.tick.raw + index_of(id)) % refit_period == 0);
        insert(id, spanning(trail.at(world.tick - Ticks(1)), position), trail.box,
               content[ship.condition.ship_class].radius);
    });
    for (std::size_t i = 0; i < world.devices.size(); ++i) {
        const Device& device = world.devices[i];
        const bool fragile = device.kind == ContactKind::missile && content[WeaponId{device.type}].fragile;
        if (!device.alive || !(fragile || is_hard_point(device.kind))) continue;
        const Vec3 move = per_tick(device.velocity);
        const Vec3 next = device.pose.position + move;
        insert(device_id(i), spanning(device.pose.position, next),
               spanning(device.pose.position - move * max_view_lag.count(), next),
               radius_of(content, device.kind, device.type));
    }
}

}  // namespace farplane
