#pragma once

#include <chrono>

#include "server/match/connections/rate_limit.hpp"

namespace farplane::match {

// How much one client may send. An honest one uses a third of each limit or less, and the bursts cover what piles up
// during a stall.
struct ClientLimits {
    // After this long without use, every limit below is back at its full burst.
    static constexpr Duration recovery = std::chrono::seconds(40);

    RateLimit input_packets{400, std::chrono::milliseconds(8)};
    RateLimit messages{40, std::chrono::milliseconds(100)};
    RateLimit chat_lines{5, std::chrono::milliseconds(1500)};
    RateLimit team_changes{3, std::chrono::seconds(10)};
    RateLimit party_changes{3, std::chrono::seconds(10)};
    RateLimit calls{4, std::chrono::seconds(2)};
    RateLimit offences{200, std::chrono::milliseconds(200)};
};

}  // namespace farplane::match
