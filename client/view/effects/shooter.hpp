#pragma once

#include <optional>

#include "client/audio/sound.hpp"
#include "shared/sight/sight.hpp"
#include "shared/sim/combat/gunnery.hpp"

// What a ship or a turret fires, as far as its contact tells, and how that looks and sounds.

namespace farplane::view {

[[nodiscard]] WeaponId weapon_of(const sim::Content& content, const sight::Contact& shooter);
[[nodiscard]] sim::Bolt bolt_of(const sim::Content& content, const sight::Contact& shooter, unsigned shot_number);

// Where a shot's path first meets what is solid in its real shape: the terrain, or a vessel. It is a share of the path.
[[nodiscard]] std::optional<Fixed> first_wall(const sight::Sight& sight, Vec3 from, Vec3 path);

// A team's colour, unless the weapon does something other than plain damage. Then it keeps its own, to show that.
[[nodiscard]] mesh::Ramp ramp_of(const sim::Weapon& gun, Team team);

[[nodiscard]] audio::Sound sound_of(const sim::Weapon& gun);

}  // namespace farplane::view
