#pragma once

#include <string_view>

#include "shared/sight/roster.hpp"
#include "shared/sim/round.hpp"

// The words for a match's enumerations in logs, JSON and commands.
namespace farplane {

[[nodiscard]] std::string_view word_for(Team team);
[[nodiscard]] std::string_view word_for(Phase phase);
[[nodiscard]] std::string_view word_for(Ending ending);
[[nodiscard]] std::string_view word_for(ChatChannel channel);

// The team or the player that won, or nothing for a draw.
[[nodiscard]] std::string_view winner_of(const RoundStatus& round, const Roster& roster);

}  // namespace farplane
