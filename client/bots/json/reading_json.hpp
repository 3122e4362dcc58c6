#pragma once

#include <string>
#include <string_view>

#include "client/bots/measure/reading.hpp"

namespace farplane::bots {

// As generators send it to each other.
[[nodiscard]] std::string reading_json(const Reading& reading);

// Throws Failure, also if it is not of this many servers.
[[nodiscard]] Reading parse_reading(std::string_view text, std::size_t servers);

}  // namespace farplane::bots
