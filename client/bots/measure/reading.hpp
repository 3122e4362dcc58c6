#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/bots/measure/measurements.hpp"
#include "shared/net/security/keys.hpp"

namespace farplane::bots {

// What some bots are doing at one moment.
struct BotStatus {
    std::size_t in_sessions = 0;  // in any state
    std::size_t connecting = 0;
    std::size_t downloading = 0;
    std::size_t playing = 0;   // and meant to be
    std::size_t in_match = 0;  // playing or reconnecting
    std::size_t churning = 0;  // leaving, away or rejoining by their own choice
    std::size_t kept_out = 0;  // have never been in, and will not try again before the next stage

    // How long it is since any of them had a snapshot. Nothing if none expects one.
    std::optional<Duration> silence;

    std::string server_name;
    std::optional<net::PublicKey> server_key;
    std::string mode;

    BotStatus& operator+=(const BotStatus& more);
};

// What a generator has measured since its last reading, about a second ago, and what its bots are doing now. Those of
// several threads or generators add up.
struct Reading {
    Period period;
    std::vector<BotStatus> servers;  // of the bots on each
    bool interrupted = false;

    [[nodiscard]] BotStatus status() const;  // of all of the bots

    Reading& operator+=(const Reading& concurrent);
};

}  // namespace farplane::bots
