#include "shared/sim/combat/pickups.hpp"

#include "shared/sim/combat/armament.hpp"
#include "shared/sim/entities.hpp"

namespace farplane::sim {
namespace {

WorldObject pickup_at(Vec3 position, PickupKind kind, Tick due = {}) {
    return {.kind = ContactKind::pickup, .type = static_cast<std::uint8_t>(kind), .pose = {position}, .due = due};
}

// Returns false, and leaves the pickup for someone else, if the ship has no use for it.
bool supply(ShipStatus& status, const Content& content, PickupKind kind) {
    const ShipStatus before = status;
    switch (kind) {
    case PickupKind::repair: status.hull = std::min(status.hull + content.tuning.pickups.repair_share, 1_fx); break;
    case PickupKind::ammunition: restock(status, content); break;
    }
    return status != before;
}

// Returns whether a ship took it.
bool offer(World& world, const Rules& rules, EntityId id, const WorldObject& pickup) {
    const PickupKind kind{pickup.type};
    const Sphere reach{pickup.pose.position, (*rules.content)[kind].radius};
    bool taken = false;
    for_each_ship_touching(world, rules, reach, [&](EntityId taker, Ship& ship) {
        if (taken || !supply(ship.status, *rules.content, kind)) return;
        taken = true;
        emit_event(world, {.kind = EventKind::pickup, .actor = taker, .subject = id, .position = reach.centre});
    });
    return taken;
}

void run_site(World& world, const Rules& rules, EntityId id, WorldObject& pickup) {
    if (!pickup.alive && world.tick >= pickup.due) {
        pickup.alive = true;
        ++pickup.life;
    }
    if (!pickup.alive || !offer(world, rules, id, pickup)) return;
    pickup.alive = false;
    pickup.due = world.tick + rules.tuning().pickups.restock_time;
}

// Leaves a pickup where some of this tick's kills were. `lying` is how many such pickups there already are.
void leave_salvage(World& world, const SalvageTuning& tuning, int lying) {
    for (const Event& event : world.events) {
        if (event.kind != EventKind::kill || lying >= tuning.most || !world.random.chance(tuning.chance)) continue;
        const PickupKind kind = world.random.chance(tuning.repair_chance) ? PickupKind::repair : PickupKind::ammunition;
        add_object(world, pickup_at(event.position, kind, world.tick + tuning.lifetime));
        ++lying;
    }
}

}  // namespace

void add_pickups(World& world, const Rules& rules) {
    // The sites come in mirrored pairs, and the kinds take turns by the pair.
    for (std::size_t i = 0; i < rules.pickup_sites.size(); ++i) {
        const std::size_t pair = i / 2;
        add_object(world, pickup_at(rules.pickup_sites[i], static_cast<PickupKind>(pair % kind_count<PickupKind>)));
    }
}

void run_pickups(World& world, const Rules& rules) {
    int salvage = 0;
    for (std::size_t i = 0; i < world.objects.size(); ++i) {
        WorldObject& pickup = world.objects[i];
        if (pickup.kind != ContactKind::pickup) continue;
        if (i < world.permanent_objects) {
            run_site(world, rules, object_id(i), pickup);
        } else if (pickup.alive) {
            ++salvage;
            if (world.tick >= pickup.due || offer(world, rules, object_id(i), pickup))
                remove_object(world, object_id(i));
        }
    }
    leave_salvage(world, rules.tuning().salvage, salvage);
}

}  // namespace farplane::sim
