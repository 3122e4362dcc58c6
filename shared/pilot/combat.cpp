#include "shared/pilot/combat.hpp"

#include <algorithm>

#include "shared/pilot/steering.hpp"
#include "shared/sim/flight.hpp"
#include "shared/sim/gunnery.hpp"

namespace farplane {
namespace {

using std::chrono::seconds;

constexpr Fixed cruises_beyond = 2600_fx;
constexpr Fixed tailing_range = 450_fx;
constexpr Fixed breaks_off_at = 0.7_fx;  // seconds from a collision

// How long a shot can be in flight and still stand a fair chance against a ship that is turning.
constexpr Fixed sure_flight = 0.55_fx;  // seconds
constexpr Fixed fair_flight = 1_fx;

// The gun that does more harm where it cannot miss, and otherwise the faster one that reaches.
bool prefers_second_gun(const Situation& at, const Contact& target, Fixed range) {
    const Weapon& first = (*at.rules.content)[at.ship.gun];
    const Weapon& second = (*at.rules.content)[at.ship.second_gun];
    const auto worth = [&](const Weapon& gun) {
        if (range > gun.range) return 0_fx;
        const Fixed harm = gun.damage / gun.reload.count();
        if (target.kind != ContactKind::ship) return harm * gun.against_structures;
        return harm * std::min(gun.speed * sure_flight / range, 1_fx);
    };
    return worth(second) > worth(first);
}

// The mean velocity that the pilot expects of a target while a shot is on its way.
Vec3 expected_velocity(Mind& mind, const Situation& at, const Contact& target, Fixed flight) {
    constexpr Box sudden = grown({}, 10_fx);  // a tick; any more is a knock, which will not go on
    Quarry& quarry = mind.quarry;
    const std::int32_t ticks = (at.now - quarry.seen).count();
    if (quarry.id != target.id) {
        quarry.acceleration = {};
    } else if (ticks > 0) {
        const Vec3 change = clamped((target.velocity - quarry.velocity) / ticks, sudden);
        quarry.acceleration = lerp(quarry.acceleration, change * ticks_per_second, 0.15_fx);
    }
    quarry = {target.id, at.now, target.velocity, quarry.acceleration};
    const Vec3 turning = quarry.acceleration * (std::min(flight, fair_flight) / 2 * mind.traits.anticipation);
    return clamped(target.velocity * mind.traits.lead + turning, velocity_box);
}

// A direction across the line of sight that goes round every few seconds. Shots that lead a ship in a straight line
// miss one that follows it.
Vec3 swirl(const Mind& mind, const Situation& at, const Solution& solution) {
    constexpr Angle rate = 2.2_deg;  // a tick
    const Angle phase{rate.raw * at.now.raw + static_cast<std::uint32_t>(mind.seed)};
    const Vec3 side = unit(cross_raw(mind.lane, solution.aim));
    return side * to_fixed(cos(phase)) + cross(solution.aim, side) * to_fixed(sin(phase));
}

bool is_aiming_at_us(const Solution& solution) {
    return solution.range < 2000_fx && dot(forward_of(solution.target.pose.orientation), solution.aim) < -0.85_fx;
}

// A shot that misses flies on, so a team mate beyond the target counts too.
bool endangers_team_mate(const Mind& mind, const Situation& at, const Weapon& gun) {
    constexpr int berth = 2;  // times its radius
    constexpr Ticks longest_guess = seconds(1);
    return std::ranges::any_of(mind.team_mates, [&](const TeamMate& mate) {
        const Ticks age = std::clamp(at.now - mate.seen, Ticks{}, longest_guess);
        const Vec3 now = clamped(mate.position + per_tick(mate.velocity) * age.count(), world_box);
        const Vec3 met = lead_point(at.position, gun.speed, now, mate.velocity);
        return sweep_sphere(at.position - met, at.axes.forward * gun.range, mate.radius * berth).has_value();
    });
}

}  // namespace

void note_team_mates(Mind& mind, const Situation& at) {
    mind.team_mates.clear();
    if (!at.rules.setup.friendly_fire) return;
    for (const Contact& contact : at.sight.contacts) {
        if (contact.kind != ContactKind::ship || at.is_enemy(contact)) continue;
        const Fixed radius = radius_of(*at.rules.content, contact.kind, contact.type);
        mind.team_mates.push_back({contact.pose.position, contact.velocity, radius, at.now});
    }
}

bool is_outgunned(const Situation& at, const Contact& enemy) {
    // How long one ship lasts under the other's fire, in no particular unit.
    const Content& content = *at.rules.content;
    const auto endurance = [&](const ShipClass& ship, Fixed hull, Fixed shield, const ShipClass& other) {
        const Weapon& gun = content[other.gun];
        return std::int64_t{(ship.hull * hull + ship.shield * shield).raw} * gun.reload.count() / gun.damage.round();
    };
    const ShipClass& theirs = content[ClassId{enemy.type}];
    return endurance(at.ship, at.condition.hull, at.condition.shield, theirs) * 5 <
           endurance(theirs, enemy.hull, enemy.shield, at.ship) * 2;
}

Solution solve(Mind& mind, const Situation& at, const Contact& target) {
    const Content& content = *at.rules.content;
    const Fixed range = std::max(at.range_to(target.pose.position), 1_fx);
    const bool second_gun = prefers_second_gun(at, target, range);
    const Weapon& gun = content[gun_of(at.ship, second_gun)];
    const Vec3 velocity = expected_velocity(mind, at, target, range / gun.speed);
    const Vec3 point = lead_point(at.position, gun.speed, target.pose.position, velocity);
    mind.aim_error = lerp(mind.aim_error, mind.aim_error_goal, 0.06_fx);
    return {target, radius_of(content, target.kind, target.type), range, second_gun, at.toward(point) + mind.aim_error};
}

Course attack_course(Mind& mind, const Situation& at, const Solution& solution) {
    const Contact& target = solution.target;
    if (solution.range > cruises_beyond) return course_to(mind, at, target.pose.position, cruises_beyond, false);

    const Vec3 relative = target.velocity - at.flight.velocity;
    const Fixed closing = -dot(relative, solution.aim);
    const Fixed gap = solution.range - solution.radius - at.ship.radius;
    const bool is_ship = target.kind == ContactKind::ship;
    if (gap < closing * breaks_off_at + at.ship.radius * (is_ship ? 1 : 5)) {
        break_away(mind, at, target.pose.position, is_ship ? Ticks(30) : Ticks(150), !is_ship);
    }

    Course course{.direction = solution.aim,
                  .drift = (relative + solution.aim * closing) / std::max(solution.range, 100_fx),
                  .reach = std::max(gap, 0_fx)};
    if (dot(solution.aim, at.axes.forward) < 0.8_fx) {
        course.throttle = 0.5_fx;
        return course;
    }
    // It closes quickly from afar, and then keeps pace.
    const Fixed pace = dot(target.velocity, solution.aim) + (solution.range - tailing_range) / 2;
    course.throttle = std::clamp(pace / at.ship.speed, 0.5_fx, 1_fx);
    course.boost = is_ship && pace > at.ship.boost_speed && closing < at.ship.speed && at.flight.boost_left > 0.4_fx;
    if (!mind.plan.alert || !is_aiming_at_us(solution)) return course;

    // It jinks while it shoots. Where a joust is as good as lost, it spirals in to start a turning fight instead.
    course.slide = swirl(mind, at, solution);
    if (mind.plan.outgunned && solution.range > tailing_range) course.direction = unit(solution.aim + course.slide / 2);
    return course;
}

void use_weapons(Mind& mind, const Situation& at, const Solution& solution, Input& input) {
    const Contact& target = solution.target;
    input.second_gun = solution.second_gun;
    // Spawn protection is worth more than a first shot.
    if (at.condition.protected_for > Ticks{}) return;
    if (target.flags.invulnerable || mind.outlook.detour || dot(solution.aim, at.axes.forward) < 0.9_fx) return;

    const Content& content = *at.rules.content;
    const Weapon& gun = content[gun_of(at.ship, solution.second_gun)];
    if (endangers_team_mate(mind, at, gun)) return;

    const bool is_ship = target.kind == ContactKind::ship;
    const Fixed reach = is_ship ? std::min(gun.range, gun.speed * fair_flight) : gun.range;
    const Fixed tolerance = solution.radius * mind.traits.fires_within / solution.range;
    input.fire = solution.range < reach && within(solution.aim, at.axes.forward, tolerance);
    if (input.fire) mind.last_shot = at.now;

    // What can be shot down is kept for hard points, where there are any.
    const bool saved =
        content[at.ship.missile].fragile && is_ship && mind.attacker && at.rules.mode().bases == Bases::capital_ships;
    input.launch = at.condition.lock > 0.5_fx && !saved && target.kind != ContactKind::turret;
}

void defeat_missile(Mind& mind, const Situation& at, Input& input) {
    constexpr Fixed flares_within = 0.9_fx;  // of their range, to be sure
    const Fixed flare_range = at.rules.tuning().flares.range;
    const Contact* missile = mind.plan.alert ? find_contact(at.sight, at.condition.incoming_missile) : nullptr;
    if (!missile || !within(missile->pose.position, at.position, flare_range * flares_within)) return;
    input.flare = at.condition.flares > 0;
    if (!input.flare && at.now >= mind.manoeuvre.ends) break_away(mind, at, missile->pose.position, seconds(1), true);
}

void break_away(Mind& mind, const Situation& at, Vec3 from, Ticks time, bool boost) {
    const Vec3 threat = at.toward(from);
    const Vec3 lean = at.axes.forward + mind.random.direction() / 2;
    const Vec3 aside = unit(lean - threat * dot(lean, threat));
    const Vec3 wanted = time > seconds(2) ? unit(aside - threat) : aside;
    mind.manoeuvre = {open_direction(mind, at, wanted, at.ship.speed * 2), boost, at.now + time};
}

}  // namespace farplane
