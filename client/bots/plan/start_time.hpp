#pragma once

#include <string_view>

#include "client/bots/report/report.hpp"

namespace farplane::bots {

// "14:30" or "14:30:05" today, "2027-01-31T14:30:05Z", or seconds since 1970; all in UTC. Throws BadInput, also for a
// time that has passed.
[[nodiscard]] Date parse_start_time(std::string_view text, Date now);

}  // namespace farplane::bots
