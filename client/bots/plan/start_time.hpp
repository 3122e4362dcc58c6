#pragma once

#include <chrono>
#include <string_view>

namespace farplane::bots {

using Date = std::chrono::sys_time<std::chrono::milliseconds>;

[[nodiscard]] inline Date date_now() { return std::chrono::floor<Date::duration>(std::chrono::system_clock::now()); }

// "14:30" or "14:30:05" today, "2027-01-31T14:30:05Z", or seconds since 1970; all in UTC. Throws BadInput, also for a
// time that has passed.
[[nodiscard]] Date parse_start_time(std::string_view text, Date now);

}  // namespace farplane::bots
