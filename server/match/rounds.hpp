#pragma once

#include "server/match/match_state.hpp"

// One round after another.

namespace farplane {

[[nodiscard]] Stage current_stage(const MatchState& match);
[[nodiscard]] Stage upcoming_stage(const MatchState& match);

// Takes the upcoming stage out of the rotation.
[[nodiscard]] Stage take_stage(MatchState& match);

// A new world with everyone in it, from this tick on.
void begin_round(MatchState& match, Stage stage, std::uint64_t seed, Tick tick);

// Begins another round if this one is over, has been abandoned or outgrown, or an admin has asked.
void rotate(MatchState& match);

// Tells observers of the last step, and of a start or an end that came with it.
void report_tick(MatchState& match);
void report_round_end(MatchState& match);

}  // namespace farplane
