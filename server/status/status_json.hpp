#pragma once

#include "server/status/status_report.hpp"

namespace farplane::status {

[[nodiscard]] std::string to_json(const StatusReport& report);

// What Agones says of a game server.
struct AgonesStatus {
    std::string state;                        // Such as "Allocated".
    std::optional<net::HostAndPort> address;  // The node's, with the port that is called "game", or else the first.
};

// Whatever the text does not give is left empty.
[[nodiscard]] AgonesStatus agones_status_in(const std::string& json);

}  // namespace farplane::status
