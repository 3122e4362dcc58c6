#include "shared/pilot/tactics.hpp"

#include <utility>

#include "shared/pilot/combat.hpp"
#include "shared/pilot/objectives.hpp"
#include "shared/pilot/steering.hpp"
#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

using std::chrono::seconds;

constexpr Fixed attackers_share = 0.65_fx;
constexpr Ticks guard_duty = seconds(40);

constexpr Fixed errand_range = 2800_fx;
constexpr Fixed crowd_edge = crowd_radius - 500_fx;  // it turns back here, so as to stay inside
constexpr Fixed crowd_lookahead = 1.5_fx;            // seconds: a fast ship turns wide

constexpr Ticks stalemate = seconds(7);  // without a shot
constexpr Ticks stuck_after = seconds(4);
constexpr Fixed headway = 200_fx;

// A target costs its range, and these, in units.
constexpr std::int32_t cost_of_turning = 500;  // through a right angle
constexpr std::int32_t cost_of_health = 150;   // for a full hull, and again for a full shield
constexpr std::int32_t cost_of_cruising = 800;
constexpr std::int32_t cost_of_protection = 4000;
constexpr std::int32_t most_whim = 500;
constexpr std::int32_t worth_of_beacon = 3000;
constexpr std::int32_t worth_of_persisting = 600;
constexpr std::int32_t worth_of_revenge = 400;

std::int32_t worth_of(const Mind& mind, const Situation& at, const Contact& enemy) {
    return (enemy.flags.carrying ? worth_of_beacon : 0) + (enemy.id == mind.plan.target ? worth_of_persisting : 0) +
           (enemy.id == at.condition.attacker ? worth_of_revenge : 0);
}

std::int32_t cost_of(const Mind& mind, const Situation& at, const Contact& enemy) {
    const Vec3 offset = enemy.pose.position - at.position;
    const std::int32_t range = length(offset).floor() + 1;
    const std::int32_t turning = cost_of_turning * (range - dot(offset, at.axes.forward).floor()) / range;
    // Each pilot has grudges of its own, or a whole team would pick on one ship.
    const std::int32_t whim = Random(mind.seed + index_of(enemy.id)).between(0, most_whim);
    return range + turning + whim + ((enemy.hull + enemy.shield) * cost_of_health).floor() +
           (enemy.flags.invulnerable ? cost_of_protection : 0) + (enemy.flags.cruising ? cost_of_cruising : 0);
}

EntityId choose_enemy(const Mind& mind, const Situation& at) {
    EntityId best = EntityId::none;
    std::int64_t least = 100'000;
    for (const Contact& contact : at.sight.contacts) {
        if (contact.kind != ContactKind::ship || !at.is_enemy(contact)) continue;
        if (mind.orders == Orders::crowd && !within(contact.pose.position, {}, crowd_radius)) continue;
        // Most lose on their range alone.
        const std::int32_t worth = worth_of(mind, at, contact);
        const auto range_squared =
            static_cast<std::int64_t>(length_squared_raw(contact.pose.position - at.position) >> 32);
        if (range_squared > (least + worth) * (least + worth)) continue;
        const std::int32_t cost = cost_of(mind, at, contact) - worth;
        if (cost >= least) continue;
        least = cost;
        best = contact.id;
    }
    return best;
}

Vec3 nearest_fighting(const Situation& at) {
    std::optional<Vec3> nearest;
    for (const Cluster& cluster : at.sight.battle) {
        // Where everyone is an enemy, the nearest cluster may be this ship alone.
        if (are_allies(cluster.team, at.condition.team) || within(cluster.position, at.position, 1000_fx)) continue;
        if (!nearest || length_squared_raw(cluster.position - at.position) < length_squared_raw(*nearest - at.position))
            nearest = cluster.position;
    }
    return nearest.value_or(Vec3{});
}

void fetch_supplies(const Situation& at, Plan& plan) {
    const bool hurt = at.condition.hull < 0.6_fx;
    const bool spent = at.condition.missiles == 0 && at.ship.missiles > 0;
    Fixed range = errand_range;
    for (const Contact& contact : at.sight.contacts) {
        if (contact.kind != ContactKind::pickup || !(PickupKind{contact.type} == PickupKind::repair ? hurt : spent))
            continue;
        if (!within(contact.pose.position, at.position, range)) continue;
        range = at.range_to(contact.pose.position);
        const Contact* target = find_contact(at.sight, plan.target);
        // It does not turn its back on an enemy that is much closer.
        if (!target || !within(target->pose.position, at.position, range * 0.6_fx))
            plan.waypoint = contact.pose.position;
    }
}

Plan plan_fight(Mind& mind, const Situation& at) {
    Plan plan{.target = choose_enemy(mind, at)};
    if (mind.orders == Orders::crowd) {
        if (plan.target == EntityId::none || !within(at.position, {}, crowd_edge) ||
            !within(at.position + at.flight.velocity * crowd_lookahead, {}, crowd_edge))
            plan.waypoint = limit_length(mind.tour_stop, crowd_radius / 2);
        return plan;
    }
    fetch_supplies(at, plan);
    play_objectives(mind, at, plan);
    if (plan.target == EntityId::none && !plan.waypoint) plan.waypoint = nearest_fighting(at);
    return plan;
}

Plan plan_tour(Mind& mind, const Situation& at) {
    if (within(at.position, mind.tour_stop, 2500_fx)) mind.tour_stop = mind.random.in_cube(edge_warning);
    return {.waypoint = mind.tour_stop};
}

Power choose_power(const Situation& at, const Plan& plan, bool under_fire) {
    const Contact* target = find_contact(at.sight, plan.target);
    const bool engaged = target && !plan.waypoint && within(target->pose.position, at.position, 2000_fx);
    if (engaged && at.flight.gun_energy < 0.4_fx) return Power::guns;
    if (at.condition.shield < 0.7_fx && !under_fire && !at.condition.carrying) return Power::shields;
    return engaged ? Power::balanced : Power::engines;
}

// It trades blows with what is in front of it, and shakes off what is behind.
void shake_off(Mind& mind, const Situation& at) {
    const Contact* attacker = find_contact(at.sight, at.condition.attacker);
    if (!attacker || at.condition.carrying || dot(at.toward(attacker->pose.position), at.axes.forward) > 0.3_fx) return;
    break_away(mind, at, attacker->pose.position, Ticks(mind.random.between(40, 70)), at.condition.shield < 0.3_fx);
}

// Two ships that circle each other get nowhere. One of them opens the range, and they start again.
void break_stalemate(Mind& mind, const Situation& at) {
    const Contact* target = find_contact(at.sight, mind.plan.target);
    if (!target || mind.plan.waypoint || !within(target->pose.position, at.position, 1000_fx)) mind.last_shot = at.now;
    if (at.now - mind.last_shot < stalemate || !mind.random.chance(0.3_fx)) return;
    break_away(mind, at, target->pose.position, Ticks(130), true);
    mind.last_shot = at.now;
}

void get_unstuck(Mind& mind, const Situation& at) {
    const bool moved = !within(at.position, mind.milestone, headway);
    if (!moved && at.now - mind.milestone_passed < stuck_after) return;
    if (!moved)
        mind.manoeuvre = {open_direction(mind, at, mind.random.direction(), 800_fx), false, at.now + seconds(3)};
    mind.milestone = at.position;
    mind.milestone_passed = at.now;
}

}  // namespace

void begin_life(Mind& mind, const Situation& at) {
    mind.life = at.condition.life;
    mind.attacker = mind.random.chance(attackers_share);
    mind.guards_until = at.now + guard_duty;
    mind.plan = {};
    mind.manoeuvre.ends = mind.last_shot = mind.milestone_passed = at.now;
    mind.outlook = {.expires = at.now};
    mind.vantage.reset();
    mind.team_mates.clear();
    mind.lane = mind.random.in_ball(0.4_fx);
    mind.tour_stop = mind.random.in_cube(edge_warning);
    mind.health = at.condition.hull + at.condition.shield;
}

void think(Mind& mind, const Situation& at) {
    const Fixed health = at.condition.hull + at.condition.shield;
    const bool under_fire = health < std::exchange(mind.health, health);

    Plan plan = mind.orders == Orders::roam ? plan_tour(mind, at) : plan_fight(mind, at);
    plan.alert = mind.random.chance(mind.traits.alertness);
    const Contact* target = find_contact(at.sight, plan.target);
    plan.outgunned = mind.traits.tactical && target && target->kind == ContactKind::ship && is_outgunned(at, *target);
    if (mind.traits.tactical) plan.power = choose_power(at, plan, under_fire);
    mind.plan = plan;
    note_team_mates(mind, at);

    mind.aim_error_goal = mind.random.in_cube(mind.traits.aim_wander);
    if (mind.random.chance(0.4_fx)) mind.weave = plan.alert ? mind.random.direction() : Vec3{};
    if (at.now < mind.manoeuvre.ends) return;
    if (under_fire && plan.alert) shake_off(mind, at);
    break_stalemate(mind, at);
    get_unstuck(mind, at);
}

}  // namespace farplane
