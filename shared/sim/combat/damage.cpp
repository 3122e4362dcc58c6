#include "shared/sim/combat/damage.hpp"

#include "shared/sim/combat/armament.hpp"
#include "shared/sim/combat/awards.hpp"
#include "shared/sim/combat/repair.hpp"
#include "shared/sim/entities.hpp"
#include "shared/sim/physics/flight.hpp"

namespace farplane::sim {
namespace {

Event event_of(EventKind kind, const DamageInfo& info, EntityId victim, Vec3 position) {
    return {.kind = kind,
            .actor = info.attacker,
            .subject = victim,
            .weapon = info.weapon.value_or(WeaponId{}),
            .by_weapon = info.weapon.has_value(),
            .position = position};
}

// The kill goes to the ship's last attacker, even if terrain finished it, unless that was too long ago.
void kill(World& world, const Rules& rules, EntityId id, Ship& victim, DamageInfo info) {
    const Tuning& tuning = rules.tuning();
    if (world.tick - victim.last_attacked > tuning.points.kill_credit_time) victim.status.attacker = EntityId::none;
    info.attacker = victim.status.attacker;
    ++victim.score.deaths;
    award_kill(world, rules, info.attacker, *ship_of(id));
    emit_event(world, event_of(EventKind::kill, info, id, victim.flight.pose.position));
    despawn(victim, tuning.respawn.delay);
}

// Takes damage out of a shield or a hull, of which `share` of `capacity` is left. Returns the damage that gets through.
Fixed absorb(Fixed& share, Fixed capacity, Fixed damage) {
    // Shares are rounded, and a hull that its numbers say is gone must not survive on what the rounding left.
    constexpr Fixed slack = 0.1_fx;
    constexpr Fixed smallest_share = Fixed::from_raw(1);
    const Fixed left = capacity * share;
    share = damage + slack >= left ? Fixed{} : std::max(share - damage / capacity, smallest_share);
    return std::max(damage - left, 0_fx);
}

// In points.
struct Loss {
    Fixed shield;
    Fixed hull;
    bool shielded = false;  // nothing reached the hull
};

Loss take_damage(ShipStatus& status, const Content& content, const DamageInfo& info) {
    const ShipClass& ship_class = content[status.ship_class];
    const Fixed against_shields = info.weapon ? content[*info.weapon].against_shields : 1_fx;
    const Fixed against_hulls = info.weapon ? content[*info.weapon].against_hulls : 1_fx;
    const Fixed shield_before = status.shield;
    const Fixed hull_before = status.hull;
    const Fixed whole_hull = hull_capacity(content, status);

    const Fixed through = absorb(status.shield, ship_class.shield, info.damage * against_shields) / against_shields;
    const Fixed to_hull = through * against_hulls;
    if (to_hull > 0_fx) absorb(status.hull, whole_hull, to_hull);
    return {.shield = (shield_before - status.shield) * ship_class.shield,
            .hull = (hull_before - status.hull) * whole_hull,
            .shielded = to_hull == 0_fx};
}

void siphon_shield(World& world, const Content& content, const DamageInfo& info, Fixed taken) {
    if (!info.weapon || content[*info.weapon].siphon == 0_fx) return;
    Ship* attacker = find_ship(world, info.attacker);
    if (!attacker || !attacker->status.alive) return;
    restore(attacker->status.shield, content[attacker->status.ship_class].shield, taken * content[*info.weapon].siphon);
}

bool damage_ship(World& world, const Rules& rules, EntityId id, Ship& ship, const DamageInfo& info) {
    ShipStatus& status = ship.status;
    if (!is_vulnerable(status, info.team, rules)) return false;
    DamageInfo felt = info;
    felt.damage = info.damage / ship.toughness;
    const Loss loss = take_damage(status, *rules.content, felt);
    siphon_shield(world, *rules.content, info, loss.shield);

    ship.last_hurt = world.tick;
    if (info.attacker != EntityId::none) {
        status.attacker = info.attacker;
        ship.last_attacked = world.tick;
    }
    if (ship.flight.cruise_charge > 0) {
        break_cruise(ship.flight);
        ++status.flight_overrides;
    }
    Event hit = event_of(info.kind, info, id, info.position);
    hit.shielded = loss.shielded;
    hit.damage = loss.shield + loss.hull;
    emit_event(world, hit);
    note_attack(world, rules, info.attacker, info.team, *ship_of(id), hit.damage);
    if (status.hull == 0_fx) kill(world, rules, id, ship, info);
    return true;
}

bool damage_hard_point(World& world, const Rules& rules, EntityId id, WorldObject& part, const DamageInfo& info) {
    if (!info.weapon || are_allies(part.team, info.team)) return false;
    const Fixed damage = part.invulnerable ? 0_fx : info.damage * (*rules.content)[*info.weapon].against_structures;
    Event hit = event_of(info.kind, info, id, info.position);
    hit.shielded = damage == 0_fx;
    hit.damage = damage;
    emit_event(world, hit);
    if (hit.shielded) return false;

    const Unit lost = share_of_hull(world, rules, part, damage, info.attacker);
    const Fixed share_needed = std::min(Fixed::ratio(part.hull.raw, lost.raw), 1_fx);
    part.hull = Unit::from_raw(std::max<std::int64_t>(part.hull.raw - lost.raw, 0));
    award_strike(world, rules, info.attacker, part, damage * share_needed);
    if (part.hull.raw > 0) return true;

    emit_event(world, event_of(EventKind::objective_destroyed, info, id, part.pose.position));
    part.alive = false;
    return true;
}

}  // namespace

Unit share_of_hull(const World& world, const Rules& rules, const WorldObject& part, Fixed points, EntityId source) {
    const Fixed whole_team = Fixed::from_int(std::max(world.headcount[index_of(opponent_of(part.team))], 1));
    const Fixed against_pilots = part.toughness > 0_fx ? part.toughness : whole_team;
    const Fixed toughness = ship_of(source) ? against_pilots : 1_fx;
    const std::int64_t capacity =
        (std::int64_t{hull_of(*rules.content, part.kind, part.type).raw} * toughness.raw) >> Fixed::fraction_bits;
    return Unit::from_raw(std::min<std::int64_t>(std::int64_t{points.raw} * Unit::one_raw / capacity, Unit::one_raw));
}

bool apply_damage(World& world, const Rules& rules, EntityId victim, const DamageInfo& info) {
    if (is_decided(world.round.phase)) return false;
    if (const std::optional<ShipId> ship = ship_of(victim))
        return damage_ship(world, rules, victim, world[*ship], info);
    WorldObject& object = world.object(victim);
    if (is_hard_point(object.kind)) return damage_hard_point(world, rules, victim, object, info);

    // A fragile missile or mine breaks up without its blast.
    emit_event(world, event_of(info.kind, info, victim, info.position));
    Event end = event_of(EventKind::detonation, info, victim, object.pose.position);
    end.weapon = WeaponId{object.type};
    emit_event(world, end);
    remove_object(world, victim);
    return true;
}

void regain_health(World& world, const Rules& rules, const TaskRunner& tasks) {
    const Content& content = *rules.content;
    for_each_live_ship(world, tasks, [&](Ship& ship) {
        ShipStatus& status = ship.status;
        const ShipClass& ship_class = content[status.ship_class];
        if (ship_class.shield == 0_fx) status.shield = {};  // whatever a mode may have granted it
        if (world.tick - ship.last_hurt < ship_class.shield_delay) return;
        if (status.hull < 1_fx) {
            const Fixed points = utility_of(content, status).hull_regain / ticks_per_second;
            if (points > 0_fx) restore(status.hull, hull_capacity(content, status), points);
        }
        if (ship_class.shield == 0_fx || status.shield == 1_fx) return;
        const Fixed points = ship_class.shield_regain *
                             power_factor(rules.tuning().power, ship.input.power, Power::shields) / ticks_per_second;
        status.shield = std::min(status.shield + points / ship_class.shield, 1_fx);
    });
}

}  // namespace farplane::sim
