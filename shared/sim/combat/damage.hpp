#pragma once

#include <optional>

#include "shared/sim/world.hpp"

namespace farplane::sim {

// One hit on one victim: by a gun shot, a missile, a blast or a collision.
struct DamageInfo {
    EventKind kind{};
    EntityId attacker = EntityId::none;
    Team team = Team::none;  // the attacker's
    std::optional<WeaponId> weapon;
    Fixed damage;
    Vec3 position;
};

// Whether a ship can be hurt by a team's weapons. They pass through one that cannot.
[[nodiscard]] inline bool is_vulnerable(const ShipStatus& status, Team attackers, const Rules& rules) {
    return status.alive && status.protected_for == Ticks{} &&
           (rules.setup.friendly_fire || !are_allies(status.team, attackers));
}

// How much of a hard point so many points are, up to all of it. Against pilots it is tougher the more of them
// there are, so that an assault takes about as long at any size. Against a battery it is always the same.
[[nodiscard]] Unit share_of_hull(const World& world, const Rules& rules, const WorldObject& part, Fixed points,
                                 EntityId source);

// Hurts a live ship or object and emits the event. If that destroys it, the attacker scores. Returns whether it did any
// harm.
bool apply_damage(World& world, const Rules& rules, EntityId victim, const DamageInfo& info);

// Shields, and the hulls of ships whose utility mends them.
void regain_health(World& world, const Rules& rules, const TaskRunner& tasks);

}  // namespace farplane::sim
