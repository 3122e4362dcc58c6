#pragma once

#include "server/match/match_state.hpp"

// How people get into a match and out of it. Any of these may destroy the Client.

namespace farplane {

void greet(MatchState& match, Client& client, const Hello& hello);

// For a client that is `waiting`: welcomes it, turns it away, or leaves it to wait on.
void try_to_seat(MatchState& match, Client& client);

void enter(MatchState& match, Client& client, const Wishes& wishes);

// Tells the client why, and ends the connection and the seat.
void send_off(MatchState& match, Client& client, Refusal refusal, std::string_view why);

// Forgets a connection that the transport no longer has. A player who was `lost` keeps their seat for a while.
void depart(MatchState& match, Client& client, Departure how, std::string_view why);

}  // namespace farplane
