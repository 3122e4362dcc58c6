#include "shared/sim/combat/warheads.hpp"

#include "shared/sim/combat/damage.hpp"
#include "shared/sim/entities.hpp"

namespace farplane::sim {

void detonate(World& world, const Rules& rules, EntityId id, const WorldObject& warhead, const Impact& impact) {
    const WeaponId weapon_id{warhead.type};
    const Weapon& weapon = (*rules.content)[weapon_id];
    emit_event(world, {.kind = EventKind::detonation,
                       .actor = warhead.owner,
                       .subject = id,
                       .weapon = weapon_id,
                       .by_weapon = true,
                       .position = impact.position});
    remove_object(world, id);

    DamageInfo info{EventKind::missile_hit, warhead.owner, warhead.team, weapon_id, weapon.damage, impact.position};
    if (impact.victim != EntityId::none) apply_damage(world, rules, impact.victim, info);

    const std::int64_t product = std::int64_t{weapon.damage.raw} * rules.tuning().missiles.blast_share.raw;
    const Fixed blast_damage = Fixed::from_raw(product >> Fixed::fraction_bits);  // rounded down
    world.bodies().for_each(box_of({impact.position, weapon.blast_radius}), [&](std::uint16_t item) {
        const EntityId bystander{item};
        const Ship* ship = find_ship(world, bystander);
        if (!ship || bystander == impact.victim || bystander == warhead.owner) return;
        const Vec3 position = ship->flight.pose.position;
        const Fixed gap = distance(position, impact.position);
        if (gap >= weapon.blast_radius || rules.terrain.trace(warhead.pose.position, position)) return;
        info.damage = blast_damage * (1_fx - gap / weapon.blast_radius);
        apply_damage(world, rules, bystander, info);
    });
}

}  // namespace farplane::sim
