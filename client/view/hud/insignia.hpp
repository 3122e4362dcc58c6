#pragma once

#include "client/view/hud/scaled_canvas.hpp"
#include "shared/sight/relation.hpp"

// Which Insignia stands for whom. A pilot's HUD goes by relation, so that a foe looks the same from either team. A
// spectator has no side, and is shown each team's own.

namespace farplane::view {

// For what is nobody's, such as a hill that no team holds.
inline constexpr Insignia neutral_insignia{ink::notice, Emblem::triangle};

[[nodiscard]] Insignia insignia_of(sight::Relation relation);
[[nodiscard]] Insignia insignia_of(const sight::Sight& sight, const sight::Contact& contact);
[[nodiscard]] Insignia insignia_of(const sight::Sight& sight, EntityId id, Team team);

// Of a team as a whole, or of what it holds. Team::none is neutral.
[[nodiscard]] Insignia insignia_of(const sight::Sight& sight, Team team);

}  // namespace farplane::view
