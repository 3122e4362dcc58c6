#include "shared/pilot/objectives.hpp"

#include <algorithm>

#include "shared/sim/physics/flight.hpp"

namespace farplane::pilot {
namespace {

constexpr Fixed guard_range = 3500_fx;
constexpr Fixed escort_range = 700_fx;
constexpr Fixed scramble_range = 3000_fx;  // anyone this close goes for a dropped beacon

constexpr Fixed shelter_matters_within = 2200_fx;
constexpr Fixed vantage_range = 1100_fx;
constexpr Fixed vantage_reached = 250_fx;

std::optional<Vec3> find_vantage(PilotState& state, const Situation& at, Vec3 goal) {
    constexpr int attempts = 10;
    const Fixed clearance = at.ship.radius * 3;
    std::optional<Vec3> best;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const Vec3 point = clamped(goal + state.random.direction() * vantage_range, sim::world_box);
        if (best && at.range_to(*best) < at.range_to(point)) continue;
        if (!at.rules.terrain.trace(point, goal) && !at.rules.terrain.nearest(point, clearance)) best = point;
    }
    return best;
}

// Where to go first, if a structure stands between the ship and a goal.
std::optional<Vec3> way_to_see(PilotState& state, const Situation& at, Vec3 goal) {
    if (!within(goal, at.position, shelter_matters_within) || !at.rules.terrain.trace(at.position, goal)) {
        state.vantage.reset();
    } else if (!state.vantage || within(*state.vantage, at.position, vantage_reached) ||
               !within(*state.vantage, goal, vantage_range * 2)) {
        state.vantage = find_vantage(state, at, goal);
    }
    return state.vantage;
}

void run_to(PilotState& state, const Situation& at, Plan& plan, Vec3 goal) {
    plan.waypoint = way_to_see(state, at, goal).value_or(goal);
    plan.urgent = true;
}

// A beacon needs only so many to go for it. The rest do better to cover them.
bool enough_are_ahead(const Situation& at, Vec3 goal) {
    constexpr std::ptrdiff_t enough = 4;
    if (!within(goal, at.position, scramble_range)) return false;
    const Fixed range = at.range_to(goal);
    return std::ranges::count_if(at.sight.contacts, [&](const sight::Contact& other) {
               return other.kind == sim::ContactKind::ship && !at.is_enemy(other) &&
                      within(other.pose.position, goal, range);
           }) >= enough;
}

void go_for(PilotState& state, const Situation& at, Plan& plan, Vec3 goal) {
    if (plan.target == EntityId::none || !enough_are_ahead(at, goal)) run_to(state, at, plan, goal);
}

// Far from home, one pursuer can be beaten but not outrun.
void carry_home(PilotState& state, const Situation& at, Plan& plan) {
    constexpr Fixed pursuit_range = 1700_fx;
    const Vec3 home = at.rules.bases[side_of(at.status.team)];
    const auto pursuers = std::ranges::count_if(at.sight.contacts, [&](const sight::Contact& other) {
        return other.kind == sim::ContactKind::ship && at.is_enemy(other) &&
               within(other.pose.position, at.position, pursuit_range);
    });
    const bool turns_to_fight =
        pursuers == 1 && plan.target == at.status.attacker && !within(home, at.position, scramble_range);
    if (!turns_to_fight) run_to(state, at, plan, home);
}

// With nothing to fight close by, it keeps near a place.
void guard(const Situation& at, Plan& plan, Vec3 place, Fixed range) {
    const sight::Contact* target = sight::find_contact(at.sight, plan.target);
    if (target && within(target->pose.position, place, guard_range)) return;
    if (!within(at.position, place, range)) plan.waypoint = place;
}

bool is_dueling(const Situation& at, const Plan& plan) {
    constexpr Fixed duel_range = 1200_fx;
    constexpr Fixed dented_shield = 0.6_fx;
    const sight::Contact* target = sight::find_contact(at.sight, plan.target);
    return target && plan.target == at.status.attacker && within(target->pose.position, at.position, duel_range) &&
           at.status.shield < dented_shield;
}

void play_capture(PilotState& state, const Situation& at, Plan& plan, const sight::Contact& ours,
                  const sight::Contact& theirs) {
    constexpr Fixed longest_intercept = 4_fx;  // seconds
    const auto lies_near = [&](const sight::Contact& beacon) {
        return beacon.flags.displaced && !beacon.flags.carrying &&
               within(beacon.pose.position, at.position, scramble_range);
    };
    if (at.status.carrying) return carry_home(state, at, plan);
    if (lies_near(theirs)) return go_for(state, at, plan, theirs.pose.position);
    if (lies_near(ours)) return go_for(state, at, plan, ours.pose.position);

    const sight::Contact* target = sight::find_contact(at.sight, plan.target);
    if (target && target->flags.carrying) return;
    if (state.attacker && !theirs.flags.carrying) return go_for(state, at, plan, theirs.pose.position);
    if (!state.attacker && ours.flags.displaced) {
        const Fixed seconds_ahead = std::min(at.range_to(ours.pose.position) / at.ship.cruise_speed, longest_intercept);
        return go_for(state, at, plan, clamped(ours.pose.position + ours.velocity * seconds_ahead, sim::world_box));
    }
    if (state.attacker) return guard(at, plan, theirs.pose.position, escort_range);
    guard(at, plan, ours.pose.position, guard_range / 2);
}

// A turret that is firing on it comes first, and then the generator or core that is nearest.
const sight::Contact* choose_hard_point(const PilotState& state, const Situation& at) {
    constexpr Fixed worth_of_keeping_target = 500_fx;
    constexpr Fixed worth_of_firing_back = 400_fx;
    const sight::Contact* best = nullptr;
    Fixed least = Fixed::from_raw(std::numeric_limits<std::int32_t>::max());
    for (const sight::Contact& contact : at.sight.contacts) {
        const bool firing_on_us = contact.kind == sim::ContactKind::turret && contact.id == at.status.attacker;
        const bool vital = sim::is_hard_point(contact.kind) && sim::is_objective(contact.kind);
        if (!(firing_on_us || vital) || !at.is_enemy(contact) || contact.flags.invulnerable) continue;
        Fixed cost = at.range_to(contact.pose.position) / 2;
        if (contact.id == state.plan.target) cost -= worth_of_keeping_target;
        if (firing_on_us) cost -= worth_of_firing_back;
        if (cost >= least) continue;
        least = cost;
        best = &contact;
    }
    return best;
}

void play_assault(PilotState& state, const Situation& at, Plan& plan) {
    constexpr Fixed picket = 0.7_fx;  // of the way from the middle to the own flagship
    if (!state.attacker) return guard(at, plan, at.rules.bases[side_of(at.status.team)] * picket, guard_range / 2);
    if (is_dueling(at, plan)) return;
    if (const sight::Contact* part = choose_hard_point(state, at)) {
        plan.target = part->id;
        plan.waypoint = way_to_see(state, at, part->pose.position);
    }
}

}  // namespace

void play_objectives(PilotState& state, const Situation& at, Plan& plan) {
    std::array<const sight::Contact*, 2> beacons{};  // ours, theirs
    bool has_cores = false;
    for (const sight::Contact& contact : at.sight.contacts) {
        if (contact.kind == sim::ContactKind::beacon) beacons[at.is_enemy(contact) ? 1 : 0] = &contact;
        has_cores |= contact.kind == sim::ContactKind::core;
    }
    // No guard waits for ever, or two teams of them would never meet.
    state.attacker |= at.now >= state.guards_until;
    if (beacons[0] && beacons[1]) play_capture(state, at, plan, *beacons[0], *beacons[1]);
    if (has_cores) play_assault(state, at, plan);
}

}  // namespace farplane::pilot
