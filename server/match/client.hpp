#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "server/match/input_queue.hpp"
#include "server/match/letter.hpp"
#include "server/match/match_observer.hpp"
#include "server/match/rate_limit.hpp"
#include "server/match/snapshot_stream.hpp"

namespace farplane {

// `waiting` has said hello with a key that is in use, and waits to see whether that other connection is alive.
enum class Standing : std::uint8_t { greeting, waiting, loading, entered };

// An honest client sends a third of each or less. The bursts cover what piles up during a stall. They stay with the
// seat, so that reconnecting does not renew them.
struct Allowances {
    RateLimit packets{400, std::chrono::milliseconds(8)};
    RateLimit messages{40, std::chrono::milliseconds(100)};
    RateLimit lines{5, std::chrono::milliseconds(1500)};
    RateLimit team_changes{3, std::chrono::seconds(10)};
    RateLimit offences{200, std::chrono::milliseconds(200)};
};

// One connection.
struct Client {
    Standing standing = Standing::greeting;
    Time last_heard;
    Time standing_since;
    Person person;
    std::uint64_t instance = 0;
    std::size_t slots = 0;  // the player limit that applies to it
    bool resumed = false;

    Allowances allowed;

    std::optional<std::size_t> content_sent;  // once it has asked
    std::deque<Letter> outbox;

    InputQueue inputs;
    Ticks explained_lag = max_view_lag;
    std::uint8_t input_loss = 0;
    std::optional<std::uint16_t> stamp;
    Tick stamp_arrived;
    Viewpoint viewpoint;
    std::unique_ptr<SnapshotStream> snapshots;  // once it has entered
};

}  // namespace farplane
