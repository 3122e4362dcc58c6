#include "shared/sim/modes/destruction.hpp"

#include "shared/sim/combat/damage.hpp"
#include "shared/sim/entities.hpp"

namespace farplane::sim {

void destroy(World& world, const Rules& rules, EntityId id) {
    if (is_decided(world.round.phase)) return;
    if (Ship* ship = find_ship(world, id)) {
        ship->status.protected_for = {};
        ship->status.shield = {};
        ship->status.hull = Fixed::from_raw(1);
        apply_damage(world, rules, id,
                     {.kind = EventKind::collision, .damage = 1_fx, .position = ship->flight.pose.position});
        return;
    }
    WorldObject& part = world.object(id);
    part.hull = {};
    part.alive = false;
    emit_event(world, {.kind = EventKind::objective_destroyed, .subject = id, .position = part.pose.position});
}

}  // namespace farplane::sim
