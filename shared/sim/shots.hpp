#pragma once

#include <optional>

#include "shared/sim/gunnery.hpp"
#include "shared/sim/world.hpp"

namespace farplane {

// One tick of a shot's or a missile's flight.
struct Stroke {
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

// What a stroke meets first, with bodies where they were `view_lag` ago.
[[nodiscard]] std::optional<Impact> find_impact(const World& world, const Rules& rules, const Stroke& stroke);

void add_shot(World& world, const Rules& rules, const Bolt& bolt, WeaponId weapon, EntityId shooter, Team team,
              Ticks view_lag);

void move_shots(World& world, const Rules& rules);

}  // namespace farplane
