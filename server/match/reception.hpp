#pragma once

#include "server/match/match_state.hpp"

// All that clients send is checked, limited and acted on here.

namespace farplane {

void receive(MatchState& match);

// Ends connections that have stalled, and measures the others.
void watch_connections(MatchState& match);

// Takes this tick's input from each player's queue.
void take_inputs(MatchState& match);

}  // namespace farplane
