#pragma once

#include <chrono>
#include <string_view>

namespace farplane::config {

// "2030-01-31", "2030-01-31 18:00" or "2030-01-31T18:00:00+01:00". It is in UTC unless it gives an offset, and a date
// alone is the start of that day. Throws BadInput.
[[nodiscard]] std::chrono::sys_seconds parse_date_time(std::string_view text);

}  // namespace farplane::config
