#include "shared/pilot/minefield.hpp"

#include <algorithm>

#include "shared/mesh/sweep.hpp"
#include "shared/sim/combat/armament.hpp"

namespace farplane::pilot {
namespace {

constexpr Fixed notices_mines_within = 2000_fx;
constexpr Fixed mine_margin = 50_fx;            // beyond where it would go off
constexpr Fixed mine_lookahead = 2_fx;          // seconds
constexpr Fixed pursuer_arrives_within = 3_fx;  // seconds

}  // namespace

bool would_mine_a_pursuer(const Situation& at) {
    const std::optional<WeaponId> ordnance = ordnance_of(*at.rules.content, at.status);
    if (at.status.missiles == 0 || at.status.protected_for > Ticks{} || !ordnance) return false;
    const sim::Weapon& mine = (*at.rules.content)[*ordnance];
    if (mine.kind != sim::WeaponKind::mine) return false;

    const Fixed arms_in = Fixed::ratio(mine.arm_time.count(), sim::ticks_per_second);
    return std::ranges::any_of(at.sight.contacts, [&](const sight::Contact& enemy) {
        if (enemy.kind != sim::ContactKind::ship || !at.is_enemy(enemy) || enemy.flags.cruising) return false;
        const Vec3 path = limit_length(enemy.velocity, at.ship.boost_speed) * pursuer_arrives_within;
        const auto arrives = mesh::sweep_sphere(enemy.pose.position - at.position, path, mine.trigger_radius);

        // It need not be armed when the enemy comes within its reach, so long as it is before they are through.
        return arrives && *arrives * pursuer_arrives_within >= arms_in / 2;
    });
}

void note_mines(PilotState& state, const Situation& at) {
    state.mines.clear();
    for (const sight::Contact& contact : at.sight.contacts) {
        if (contact.kind != sim::ContactKind::mine || !at.is_enemy(contact)) continue;
        if (!within(contact.pose.position, at.position, notices_mines_within)) continue;
        const Fixed trigger_radius = (*at.rules.content)[WeaponId{contact.type}].trigger_radius;
        state.mines.push_back({contact.pose.position, trigger_radius + at.ship.radius + mine_margin});
    }
}

void avoid_mines(const PilotState& state, const Situation& at, Course& course) {
    if (state.mines.empty()) return;
    const Fixed reach = std::max(length(at.flight.velocity), at.ship.speed) * mine_lookahead;
    const Sphere* first = nullptr;
    Fixed soonest = 1_fx;
    for (const Sphere& mine : state.mines) {
        const Vec3 offset = at.position - mine.centre;
        const std::optional<Fixed> meets = mesh::sweep_sphere(offset, course.direction * reach, mine.radius);
        if (!meets || *meets >= soonest || dot_raw(offset, course.direction) >= 0) continue;
        first = &mine;
        soonest = *meets;
    }
    if (first == nullptr) return;

    // It takes the tangent on the side to which it is already heading.
    const Vec3 toward = at.toward(first->centre);
    const Vec3 lean = unit(course.direction - toward * dot(course.direction, toward));
    const Vec3 aside = lean == Vec3{} ? perpendicular(toward) : lean;
    const Fixed sine = std::min(first->radius / at.range_to(first->centre), 1_fx);
    course.direction = unit(toward * sqrt(1_fx - sine * sine) + aside * sine);
    course.drift = {};
    course.slide = aside;
}

}  // namespace farplane::pilot
