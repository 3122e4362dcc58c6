#pragma once

#include <cstdint>

namespace farplane::session {

// How much of what the server sends a session reads. The server cannot tell which, so its load is the same.
enum class Decoding : std::uint8_t {
    own_ship,      // the own ship, events and the round's status; a Sight has no contacts and no roster
    surroundings,  // those, the nearest contacts and the objectives: all that a pilot looks at
    everything,
};

}  // namespace farplane::session
