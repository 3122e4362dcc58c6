#pragma once

#include "client/audio/sound.hpp"
#include "shared/sight/contact.hpp"
#include "shared/sim/combat/gunnery.hpp"

// What a ship or a turret fires, as far as its contact tells, and how that looks and sounds.

namespace farplane::view {

[[nodiscard]] WeaponId weapon_of(const sim::Content& content, const sight::Contact& shooter);
[[nodiscard]] sim::Bolt bolt_of(const sim::Content& content, const sight::Contact& shooter, unsigned shot_number);

// A team's colour, unless the weapon does something other than plain damage. Then it keeps its own, to show that.
[[nodiscard]] mesh::Ramp ramp_of(const sim::Weapon& gun, Team team);

[[nodiscard]] audio::Sound sound_of(const sim::Weapon& gun);

}  // namespace farplane::view
