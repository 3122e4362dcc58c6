#pragma once

#include "server/log/log.hpp"
#include "server/status/status_report.hpp"

namespace farplane::status {

// How a round ended.
struct RoundResult {
    std::string server;
    std::string mode;
    std::string arena;
    std::uint64_t seed = 0;
    log::WallTime began;
    log::WallTime ended;
    sim::RoundStatus round;
    std::string winner;  // a name or a team; empty in a draw
    std::vector<match::Standing> standings;
};

[[nodiscard]] std::string to_json(const StatusReport& report);
[[nodiscard]] std::string to_json(const RoundResult& result);

// What Agones says of a game server.
struct AgonesStatus {
    std::string state;                        // Such as "Allocated".
    std::optional<net::HostAndPort> address;  // The node's, with the port that is called "game", or else the first.
};

// Whatever the text does not give is left empty.
[[nodiscard]] AgonesStatus agones_status_in(const std::string& json);

}  // namespace farplane::status
