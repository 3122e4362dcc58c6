#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/match/connections/client_limits.hpp"
#include "server/match/connections/input_queue.hpp"
#include "server/match/match_observer.hpp"

namespace farplane::match {

// A connection goes through these in order.
enum class ConnectionState : std::uint8_t {
    awaiting_hello,
    awaiting_seat,  // admitted, but another connection may be about to give up the seat that it wants
    loading,        // welcomed to a seat, and fetching the content
    in_game,
};

// What is known of a client's link. Snapshots tell it back to the client, which sets its clocks by it.
struct LinkStatus {
    std::uint16_t ping_ms = 0;                     // for the scoreboard, so it is capped and ignores small changes
    std::uint8_t input_loss = 0;                   // in SnapshotHead::loss_steps
    Ticks plausible_view_lag = sim::max_view_lag;  // the most that its round trip explains
    std::optional<std::uint16_t> stamp;            // of its newest input packet
    Tick stamp_arrived;
};

// One client's connection to the match, from the end of its handshake on.
struct Connection {
    ConnectionState state = ConnectionState::awaiting_hello;
    bool closed = false;
    bool resumed = false;  // it took over a seat that was being kept
    Time state_since;
    Time last_heard;

    ClientInfo person;
    std::uint64_t instance = 0;    // tells a running game that reconnects from a second copy with the same key
    std::size_t player_limit = 0;  // max_players, as it applies to this client

    ClientLimits limits;
    LinkStatus link;
    InputQueue inputs;
    sim::Input last_controls;               // the last input that was really sent, to tell a player from an idler
    std::optional<std::string> party_code;  // that it last gave

    void set_state(ConnectionState next, Time now) {
        state = next;
        state_since = now;
    }
};

}  // namespace farplane::match
