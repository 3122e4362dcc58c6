#include "shared/pilot/objectives.hpp"

#include <algorithm>

#include "shared/sim/flight.hpp"

namespace farplane {
namespace {

constexpr Fixed guard_range = 3500_fx;
constexpr Fixed escort_range = 700_fx;
constexpr Fixed scramble_range = 3000_fx;  // anyone this close goes for a dropped beacon

constexpr Fixed shelter_matters_within = 2200_fx;
constexpr Fixed vantage_range = 1100_fx;
constexpr Fixed vantage_reached = 250_fx;

std::optional<Vec3> find_vantage(Mind& mind, const Situation& at, Vec3 goal) {
    constexpr int attempts = 10;
    std::optional<Vec3> best;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const Vec3 point = clamped(goal + mind.random.direction() * vantage_range, world_box);
        if (best && at.range_to(*best) < at.range_to(point)) continue;
        if (!at.rules.terrain.trace(point, goal) && !at.rules.terrain.nearest(point, at.ship.radius * 3)) best = point;
    }
    return best;
}

// Where to go first, if a structure stands between the ship and a goal.
std::optional<Vec3> way_to_see(Mind& mind, const Situation& at, Vec3 goal) {
    if (!within(goal, at.position, shelter_matters_within) || !at.rules.terrain.trace(at.position, goal)) {
        mind.vantage.reset();
    } else if (!mind.vantage || within(*mind.vantage, at.position, vantage_reached) ||
               !within(*mind.vantage, goal, vantage_range * 2)) {
        mind.vantage = find_vantage(mind, at, goal);
    }
    return mind.vantage;
}

void run_to(Mind& mind, const Situation& at, Plan& plan, Vec3 goal) {
    plan.waypoint = way_to_see(mind, at, goal).value_or(goal);
    plan.urgent = true;
}

// A beacon needs only so many to go for it. The rest do better to cover them.
bool enough_are_ahead(const Situation& at, Vec3 goal) {
    constexpr std::ptrdiff_t enough = 4;
    if (!within(goal, at.position, scramble_range)) return false;
    const Fixed range = at.range_to(goal);
    return std::ranges::count_if(at.sight.contacts, [&](const Contact& other) {
               return other.kind == ContactKind::ship && !at.is_enemy(other) &&
                      within(other.pose.position, goal, range);
           }) >= enough;
}

void go_for(Mind& mind, const Situation& at, Plan& plan, Vec3 goal) {
    if (plan.target == EntityId::none || !enough_are_ahead(at, goal)) run_to(mind, at, plan, goal);
}

// Far from home, one pursuer can be beaten but not outrun.
void carry_home(Mind& mind, const Situation& at, Plan& plan) {
    const Vec3 home = at.rules.bases[side_of(at.condition.team)];
    const auto pursuers = std::ranges::count_if(at.sight.contacts, [&](const Contact& other) {
        return other.kind == ContactKind::ship && at.is_enemy(other) &&
               within(other.pose.position, at.position, 1700_fx);
    });
    const bool stands =
        pursuers == 1 && plan.target == at.condition.attacker && !within(home, at.position, scramble_range);
    if (!stands) run_to(mind, at, plan, home);
}

// With nothing to fight close by, it keeps near a place.
void guard(const Situation& at, Plan& plan, Vec3 place, Fixed range) {
    const Contact* target = find_contact(at.sight, plan.target);
    if (target && within(target->pose.position, place, guard_range)) return;
    if (!within(at.position, place, range)) plan.waypoint = place;
}

bool is_dueling(const Situation& at, const Plan& plan) {
    const Contact* target = find_contact(at.sight, plan.target);
    return target && plan.target == at.condition.attacker && within(target->pose.position, at.position, 1200_fx) &&
           at.condition.shield < 0.6_fx;
}

void play_capture(Mind& mind, const Situation& at, Plan& plan, const Contact& ours, const Contact& theirs) {
    const auto lies_near = [&](const Contact& beacon) {
        return beacon.flags.displaced && !beacon.flags.carrying &&
               (within(beacon.pose.position, at.position, scramble_range));
    };
    if (at.condition.carrying) return carry_home(mind, at, plan);
    if (lies_near(theirs)) return go_for(mind, at, plan, theirs.pose.position);
    if (lies_near(ours)) return go_for(mind, at, plan, ours.pose.position);

    const Contact* target = find_contact(at.sight, plan.target);
    if (target && target->flags.carrying) return;
    if (mind.attacker && !theirs.flags.carrying) return go_for(mind, at, plan, theirs.pose.position);
    if (!mind.attacker && ours.flags.displaced) {
        const Fixed seconds_ahead = std::min(at.range_to(ours.pose.position) / at.ship.cruise_speed, 4_fx);
        return go_for(mind, at, plan, clamped(ours.pose.position + ours.velocity * seconds_ahead, world_box));
    }
    if (mind.attacker) return guard(at, plan, theirs.pose.position, escort_range);
    guard(at, plan, ours.pose.position, guard_range / 2);
}

// A turret that is firing on it comes first, and then the generator or core that is nearest.
const Contact* choose_hard_point(const Mind& mind, const Situation& at) {
    const Contact* best = nullptr;
    Fixed least = Fixed::from_raw(std::numeric_limits<std::int32_t>::max());
    for (const Contact& contact : at.sight.contacts) {
        const bool tormentor = contact.kind == ContactKind::turret && contact.id == at.condition.attacker;
        const bool vital = contact.kind == ContactKind::generator || contact.kind == ContactKind::core;
        if (!(tormentor || vital) || !at.is_enemy(contact) || contact.flags.invulnerable) continue;
        const Fixed cost = at.range_to(contact.pose.position) / 2 - (contact.id == mind.plan.target ? 500_fx : 0_fx) -
                           (tormentor ? 400_fx : 0_fx);
        if (cost >= least) continue;
        least = cost;
        best = &contact;
    }
    return best;
}

void play_assault(Mind& mind, const Situation& at, Plan& plan) {
    if (!mind.attacker) return guard(at, plan, at.rules.bases[side_of(at.condition.team)] * 0.7_fx, guard_range / 2);
    if (is_dueling(at, plan)) return;
    if (const Contact* part = choose_hard_point(mind, at)) {
        plan.target = part->id;
        plan.waypoint = way_to_see(mind, at, part->pose.position);
    }
}

}  // namespace

void play_objectives(Mind& mind, const Situation& at, Plan& plan) {
    std::array<const Contact*, 2> beacons{};  // ours, theirs
    bool has_cores = false;
    for (const Contact& contact : at.sight.contacts) {
        if (contact.kind == ContactKind::beacon) beacons[at.is_enemy(contact) ? 1 : 0] = &contact;
        has_cores |= contact.kind == ContactKind::core;
    }
    // No guard waits for ever, or two teams of them would never meet.
    mind.attacker |= at.now >= mind.guards_until;
    if (beacons[0] && beacons[1]) play_capture(mind, at, plan, *beacons[0], *beacons[1]);
    if (has_cores) play_assault(mind, at, plan);
}

}  // namespace farplane
