#include "shared/sim/combat/repair.hpp"

#include <algorithm>

#include "shared/sim/combat/armament.hpp"
#include "shared/sim/combat/awards.hpp"
#include "shared/sim/combat/damage.hpp"
#include "shared/sim/entities.hpp"

namespace farplane::sim {
namespace {

Fixed repair_ship(ShipStatus& status, const Content& content, Fixed points) {
    const Fixed to_hull = restore(status.hull, hull_capacity(content, status), points);
    return to_hull + restore(status.shield, content[status.ship_class].shield, points - to_hull);
}

Fixed repair_hard_point(const World& world, const Rules& rules, WorldObject& part, Fixed points, EntityId repairer) {
    const std::int64_t missing = Unit::one_raw - part.hull.raw;
    if (missing == 0) return {};
    const std::int64_t gain = std::min<std::int64_t>(share_of_hull(world, rules, part, points, repairer).raw, missing);
    part.hull = Unit::from_raw(part.hull.raw + gain);
    return points;
}

}  // namespace

Fixed restore(Fixed& share, Fixed capacity, Fixed points) {
    if (capacity == 0_fx) return {};
    const Fixed room = capacity * (1_fx - share);
    share = points >= room ? 1_fx : share + points / capacity;
    return std::min(points, room);
}

bool apply_repair(World& world, const Rules& rules, EntityId patient, const RepairInfo& info) {
    if (is_decided(world.round.phase)) return false;
    const Content& content = *rules.content;
    const Weapon& weapon = content[info.weapon];
    Ship* ship = find_ship(world, patient);
    const Fixed points = ship ? weapon.repair : weapon.repair * weapon.against_structures;
    const Fixed restored = ship ? repair_ship(ship->status, content, points)
                                : repair_hard_point(world, rules, world.object(patient), points, info.repairer);
    if (restored == 0_fx) return false;
    emit_event(world, {.kind = EventKind::repair,
                       .actor = info.repairer,
                       .subject = patient,
                       .weapon = info.weapon,
                       .by_weapon = true,
                       .position = info.position,
                       .damage = restored});
    award_repair(world, rules, info.repairer, patient, restored);
    return true;
}

}  // namespace farplane::sim
