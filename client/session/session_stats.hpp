#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "shared/protocol/shedding.hpp"
#include "shared/system/clock.hpp"

namespace farplane::session {

// Totals since the session was made.
struct SessionTotals {
    std::uint64_t snapshots = 0;
    std::uint64_t snapshots_missing = 0;  // lost, overtaken by a later one, or skipped by a server that was behind
    std::uint64_t snapshots_sent = 0;     // by the server's own count, with those lost or withheld for a slow link
    std::uint64_t malformed = 0;
    std::uint64_t ship_updates = 0;      // of those that it has decoded
    std::uint64_t ship_update_bits = 0;  // with all that says which ships they are
    std::uint64_t full_rate_updates = 0;
    std::uint64_t full_rate_update_bits = 0;
    std::uint64_t full_rate_baseline_ticks = 0;  // the sum of their baselines' ages
    std::uint64_t predictions = 0;               // snapshots that were compared: not those after a spawn or a collision
    std::uint64_t prediction_misses = 0;
    std::uint64_t shots = 0;  // as the server confirmed them, like the next three
    std::uint64_t hits = 0;
    std::uint64_t kills = 0;
    std::uint64_t deaths = 0;
    std::uint64_t rounds = 0;
    std::uint64_t reconnects = 0;  // that succeeded
    std::uint64_t content_bytes = 0;
};

// What the last update measured.
struct SessionSamples {
    std::vector<Duration> input_acks;     // from when each input was due until the server had acknowledged it
    std::vector<Duration> snapshot_gaps;  // between arrivals
    std::vector<Duration> server_ticks;   // what the server says that its ticks cost
};

struct LinkQuality {
    Duration round_trip{};
    Duration view_lag{};  // how far other ships are drawn behind the own
    double loss_up = 0;   // shares of recent datagrams
    double loss_down = 0;
    std::optional<int> limit_kbit;  // a second, while the server sends less than it would because the link is slow
    protocol::Shedding shedding{};  // what it gives up for everyone, because it is short of CPU
};

}  // namespace farplane::session
