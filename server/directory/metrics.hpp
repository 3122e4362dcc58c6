#pragma once

#include <cstdint>
#include <string>

#include "server/directory/directory.hpp"

namespace farplane::directory {

// In Prometheus' text format.
[[nodiscard]] std::string to_metrics(const DirectoryReport& report, std::uint64_t limited_requests);

}  // namespace farplane::directory
