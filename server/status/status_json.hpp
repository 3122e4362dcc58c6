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

// The state in Agones' description of a game server, such as "Allocated", or nothing if it is not one.
[[nodiscard]] std::string agones_state_in(const std::string& json);

}  // namespace farplane::status
