#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "shared/sim/ship.hpp"

namespace farplane::sight {

inline constexpr std::size_t max_name_bytes = 48;
inline constexpr std::size_t max_server_name_bytes = 96;
inline constexpr std::size_t max_chat_bytes = 240;

// `away` is a player who lost their link and may come back.
enum class SeatState : std::uint8_t { empty, human, ai, away, last = away };

// One line of the scoreboard.
struct RosterEntry {
    std::string name;
    SeatState seat = SeatState::empty;
    Team team = Team::none;
    ClassId ship_class{};
    bool ready = false;
    std::uint16_t ping_ms = 0;
    sim::Score score;
    WingId wing = WingId::none;
    bool leads_wing = false;

    friend bool operator==(const RosterEntry&, const RosterEntry&) = default;
};

// Indexed by ShipId. It may be shorter than the highest id that a contact or an event names.
using Roster = std::vector<RosterEntry>;

enum class ChatChannel : std::uint8_t { all, team, wing, server, last = server };

// Whether spectators and replays may have it.
[[nodiscard]] constexpr bool is_public(ChatChannel channel) {
    return channel == ChatChannel::all || channel == ChatChannel::server;
}

struct ChatLine {
    ChatChannel channel{};
    std::string speaker;  // empty for the server
    Team team = Team::none;
    std::string text;

    friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

}  // namespace farplane::sight
