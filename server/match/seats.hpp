#pragma once

#include "server/match/match_state.hpp"

// Who flies which ship: people, those who are away, and the AI that fills the rest.

namespace farplane {

// People, including those who are away.
[[nodiscard]] std::size_t count_people(const MatchState& match);

// An empty seat, held under a unique form of the name. Its ship comes with `put_in_world`.
[[nodiscard]] ShipId take_seat(MatchState& match, std::string_view name);

// With the score, team and class of its roster line.
void put_in_world(MatchState& match, ShipId id, bool returning = false);

// Takes the ship out of the world, and keeps the seat for a while.
void hold_seat(MatchState& match, ShipId id);
void free_seat(MatchState& match, ShipId id);
void free_expired_seats(MatchState& match);

// Adds or removes AI ships until the match has its fill.
void fill_with_ai(MatchState& match);
void fly_ai(MatchState& match);

// Copies scores, teams, classes and readiness from the world.
void update_roster(MatchState& match);

}  // namespace farplane
