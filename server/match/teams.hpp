#pragma once

#include "server/match/match_state.hpp"

namespace farplane {

// Whether the sides could be evened out with AI alone, if this player were on that team.
[[nodiscard]] bool may_join(const MatchState& match, ShipId id, Team team);

void change_team(MatchState& match, ShipId id, Team team);

// Moves AI off the larger side. Failing that it moves one person who is between lives, the newest, and returns them.
std::optional<ShipId> balance_teams(MatchState& match);

// An AI of the larger side if it has one. There must be some AI.
[[nodiscard]] ShipId most_spare_ai(const MatchState& match);

}  // namespace farplane
