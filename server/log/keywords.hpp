#pragma once

#include <string_view>

#include "shared/sight/roster.hpp"
#include "shared/sim/round/round.hpp"

// The words for a match's enumerations in logs, JSON and commands.
namespace farplane {

[[nodiscard]] std::string_view keyword_of(Team team);
[[nodiscard]] std::string_view keyword_of(Phase phase);
[[nodiscard]] std::string_view keyword_of(Ending ending);
[[nodiscard]] std::string_view keyword_of(ChatChannel channel);

// The team or the player that won, or nothing for a draw.
[[nodiscard]] std::string_view winner_of(const RoundStatus& round, const Roster& roster);

}  // namespace farplane
