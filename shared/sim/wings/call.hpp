#pragma once

#include <cstdint>
#include <vector>

#include "shared/math/vec3.hpp"
#include "shared/sim/ids.hpp"
#include "shared/sim/tick.hpp"

namespace farplane::sim {

// A pilot makes those up to `repair`. `order` announces a leader's new order, and the last two are the AI's answers.
enum class CallKind : std::uint8_t { mark, attack, cover, form_up, repair, order, roger, unable, last = unable };

// What one pilot has told their wing.
struct Call {
    Tick tick;  // when it is heard, which for an answer is a moment after it was made
    CallKind kind{};
    ShipId caller{};
    EntityId subject = EntityId::none;  // what is marked or to be attacked, or else the caller; none for a place
    std::uint8_t subject_life = 0;      // the call ends with that life
    Vec3 position;                      // of the subject at that time, or of the place

    friend bool operator==(const Call&, const Call&) = default;
};

[[nodiscard]] constexpr bool is_answer(CallKind kind) { return kind == CallKind::roger || kind == CallKind::unable; }

// How long a call stands, unless its caller makes another.
[[nodiscard]] constexpr Ticks duration_of(CallKind kind) {
    using std::chrono::seconds;
    switch (kind) {
    case CallKind::mark: return seconds(15);
    case CallKind::attack:
    case CallKind::cover:
    case CallKind::form_up:
    case CallKind::repair: return seconds(30);
    case CallKind::order:
    case CallKind::roger:
    case CallKind::unable: break;
    }
    return seconds(4);
}

// Adds a call to a list of each caller's latest, oldest first.
inline void note_call(std::vector<Call>& calls, const Call& call) {
    std::erase_if(calls, [&](const Call& earlier) { return earlier.caller == call.caller; });
    if (calls.size() == wing_size) calls.erase(calls.begin());
    calls.push_back(call);
}

}  // namespace farplane::sim
