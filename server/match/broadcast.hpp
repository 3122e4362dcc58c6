#pragma once

#include "server/match/match_state.hpp"

// All that goes out to clients who are in: snapshots, and letters and content at a pace that stalls no tick.

namespace farplane {

// Minutes of news. A client whose outbox grows past it is not reading.
inline constexpr std::size_t max_outbox_letters = 1024;

// Brings a client that has just entered up to date.
void introduce(MatchState& match, Client& client);
void announce_round(MatchState& match);

// False if chat is too busy for it.
bool announce(MatchState& match, const ChatLine& line);
void tell(Client& client, std::string_view text);

// Hands the last step's events to the clients that they concern.
void route_events(MatchState& match);
void publish_news(MatchState& match);

// To the half of the clients whose tick this is.
void send_snapshots(MatchState& match);
void send_content(MatchState& match);

}  // namespace farplane
