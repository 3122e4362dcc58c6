#pragma once

#include <optional>

#include "shared/sim/combat/gunnery.hpp"
#include "shared/sim/world.hpp"

namespace farplane::sim {

// One tick of a shot's or a missile's flight.
struct ProjectileStep {
    Vec3 from;
    Vec3 move;
    EntityId shooter = EntityId::none;
    Team team = Team::none;
    Ticks view_lag{};
    Fixed reach;  // how near it must come to a body
};

struct Impact {
    Vec3 position;
    EntityId victim = EntityId::none;  // none for terrain and the world's faces
};

// The hit test of every shot and missile: what it meets first in this tick, with bodies where they were `view_lag` ago.
[[nodiscard]] std::optional<Impact> find_impact(const World& world, const Rules& rules,
                                                const ProjectileStep& projectile);

void add_shot(World& world, const Rules& rules, const Bolt& bolt, WeaponId weapon, EntityId shooter, Team team,
              Ticks view_lag);

void move_shots(World& world, const Rules& rules);

}  // namespace farplane::sim
