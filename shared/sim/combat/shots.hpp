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
    Fixed reach;              // how near it must come to a body
    bool is_instant = false;  // a beam, during which nothing else moves
    bool harms = true;        // so it meets the ships that it can hurt
    bool repairs = false;     // so it meets its own team's
};

struct Impact {
    Vec3 position;
    EntityId victim = EntityId::none;  // none for terrain and the world's faces
};

// The hit test of every shot and missile: what it meets first in this tick, with bodies where they were `view_lag` ago.
[[nodiscard]] std::optional<Impact> find_impact(const World& world, const Rules& rules,
                                                const ProjectileStep& projectile);

// Who fires a shot, and with what.
struct Shooter {
    WeaponId weapon{};
    EntityId id = EntityId::none;
    Team team = Team::none;
    Ticks view_lag{};
};

// Adds a Shot for each of the weapon's pellets. A beam's covers its whole range in its one tick.
void add_shots(World& world, const Rules& rules, const Bolt& bolt, unsigned shot_number, const Shooter& shooter);

void move_shots(World& world, const Rules& rules, const TaskRunner& tasks);

}  // namespace farplane::sim
