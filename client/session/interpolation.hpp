#pragma once

#include "client/session/match_clock.hpp"
#include "shared/protocol/update_list.hpp"

// Where an entity is drawn between two of its updates, and after the last.

namespace farplane::session {

// An entity's state as the server sent it for one tick.
struct Keyframe {
    const protocol::WireContact& contact;
    Tick tick;
};

// Negative before `tick`. It is clamped to two seconds either way, which keeps the products with it from overflowing.
[[nodiscard]] Fixed ticks_since(Tick tick, TickMoment moment);

// The keyframe's entity, moved on at its velocity.
[[nodiscard]] sight::Contact extrapolate(Keyframe keyframe, TickMoment moment);

// Blends from the older keyframe's extrapolation to the newer one's. The blend begins at `start` and takes as long as
// the keyframes are apart, so it may end after the newer one.
[[nodiscard]] sight::Contact interpolate(Keyframe older, Keyframe newer, Tick start, TickMoment moment);

}  // namespace farplane::session
