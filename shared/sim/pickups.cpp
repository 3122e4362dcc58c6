#include "shared/sim/pickups.hpp"

#include "shared/sim/entities.hpp"

namespace farplane {
namespace {

constexpr Ticks site_restocks = std::chrono::seconds(20);
constexpr Fixed repair_share = 0.6_fx;

constexpr Fixed salvage_chance = 0.4_fx;
constexpr Ticks salvage_lasts = std::chrono::seconds(15);
constexpr int most_salvage = 64;

Device pickup_at(Vec3 position, bool repair, Tick due = {}) {
    const PickupKind kind = repair ? PickupKind::repair : PickupKind::ammunition;
    return {.kind = ContactKind::pickup, .type = static_cast<std::uint8_t>(kind), .pose = {position}, .due = due};
}

// Returns false, and leaves the pickup for someone else, if the ship has no use for it.
bool supply(Condition& condition, const ShipClass& ship_class, PickupKind kind) {
    const Condition before = condition;
    if (kind == PickupKind::repair) {
        condition.hull = std::min(condition.hull + repair_share, 1_fx);
    } else {
        condition.missiles = ship_class.missiles;
        condition.flares = ship_class.flares;
    }
    return condition != before;
}

// Returns whether a ship took it.
bool offer(World& world, const Rules& rules, EntityId id, const Device& pickup) {
    const PickupKind kind{pickup.type};
    const Sphere reach{pickup.pose.position, (*rules.content)[kind].radius};
    bool taken = false;
    for_each_ship_touching(world, rules, reach, [&](EntityId taker, Ship& ship) {
        if (taken || !supply(ship.condition, (*rules.content)[ship.condition.ship_class], kind)) return;
        taken = true;
        announce(world, {.kind = EventKind::pickup, .actor = taker, .subject = id, .position = reach.centre});
    });
    return taken;
}

void run_site(World& world, const Rules& rules, EntityId id, Device& pickup) {
    if (!pickup.alive && world.tick >= pickup.due) {
        pickup.alive = true;
        ++pickup.life;
    }
    if (!pickup.alive || !offer(world, rules, id, pickup)) return;
    pickup.alive = false;
    pickup.due = world.tick + site_restocks;
}

void leave_salvage(World& world, int room) {
    for (const Event& event : world.events) {
        if (event.kind != EventKind::kill || room == 0 || !world.random.chance(salvage_chance)) continue;
        add_device(world, pickup_at(event.position, world.random.chance(0.6_fx), world.tick + salvage_lasts));
        --room;
    }
}

}  // namespace

void add_pickups(World& world, const Rules& rules) {
    // The sites come in mirrored pairs, and a pair is of one kind.
    for (std::size_t i = 0; i < rules.pickup_sites.size(); ++i)
        add_device(world, pickup_at(rules.pickup_sites[i], i / 2 % 2 == 0));
}

void run_pickups(World& world, const Rules& rules) {
    int salvage = 0;
    for (std::size_t i = 0; i < world.devices.size(); ++i) {
        Device& pickup = world.devices[i];
        if (pickup.kind != ContactKind::pickup) continue;
        if (i < world.fixtures) {
            run_site(world, rules, device_id(i), pickup);
        } else if (pickup.alive) {
            ++salvage;
            if (world.tick >= pickup.due || offer(world, rules, device_id(i), pickup))
                remove_device(world, device_id(i));
        }
    }
    leave_salvage(world, most_salvage - salvage);
}

}  // namespace farplane
