#pragma once

#include <string_view>

#include "shared/sight/roster.hpp"
#include "shared/sim/round/round.hpp"

// The words for a match's enumerations in logs, JSON and commands.
namespace farplane::settings {

[[nodiscard]] std::string_view keyword_of(Team team);
[[nodiscard]] std::string_view keyword_of(sim::Phase phase);
[[nodiscard]] std::string_view keyword_of(sim::Ending ending);
[[nodiscard]] std::string_view keyword_of(sight::ChatChannel channel);

// The team or the player that won, or nothing for a draw.
[[nodiscard]] std::string_view winner_of(const sim::RoundStatus& round, const sight::Roster& roster);

}  // namespace farplane::settings
