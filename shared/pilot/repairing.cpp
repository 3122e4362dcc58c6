#include "shared/pilot/repairing.hpp"

#include "shared/sim/combat/armament.hpp"

namespace farplane::pilot {
namespace {

constexpr Fixed patient_range = 2500_fx;
constexpr Fixed patient_hull = 0.8_fx;
constexpr Fixed defends_itself_within = 600_fx;

// It starts on a hull that is well dented, and goes on until that is whole.
bool needs_repair(const PilotState& state, const Situation& at, const sight::Contact& contact) {
    if (at.is_enemy(contact) || !sim::traits_of(contact.kind).targetable || contact.flags.cruising) return false;
    return contact.hull < (contact.id == state.plan.target ? 1_fx : patient_hull);
}

bool is_being_attacked(const Situation& at, const Plan& plan) {
    const sight::Contact* enemy = sight::find_contact(at.sight, plan.target);
    return enemy && enemy->id == at.status.attacker && within(enemy->pose.position, at.position, defends_itself_within);
}

}  // namespace

bool can_repair(const sim::Content& content, const sim::ShipStatus& status) {
    return content[gun_of(content, status, false)].repair > 0_fx ||
           content[gun_of(content, status, true)].repair > 0_fx;
}

void look_after_allies(const PilotState& state, const Situation& at, Plan& plan) {
    if (!can_repair(*at.rules.content, at.status)) return;
    if (plan.urgent || at.status.carrying || is_being_attacked(at, plan)) return;

    Fixed nearest = patient_range;
    for (const sight::Contact& contact : at.sight.contacts) {
        if (!needs_repair(state, at, contact) || !within(contact.pose.position, at.position, nearest)) continue;
        if (at.rules.terrain.trace(at.position, contact.pose.position)) continue;
        plan.target = contact.id;
        plan.waypoint.reset();
        if (contact.id == state.plan.target) return;
        nearest = at.range_to(contact.pose.position);
    }
}

}  // namespace farplane::pilot
