#pragma once

#include <string>
#include <string_view>

#include "shared/system/clock.hpp"

namespace farplane::config {

// "200ms", "1.5s", "10m", "2h", "7d" or "1m30s", up to 100 years. Throws BadInput, as it does for a bare number but 0.
[[nodiscard]] Duration parse_duration(std::string_view text);

// What parse_duration reads, to the millisecond.
[[nodiscard]] std::string format_duration(Duration duration);

// "5%" or "0.05", as a share from 0 to 1. Throws BadInput.
[[nodiscard]] double parse_fraction(std::string_view text);

}  // namespace farplane::config
