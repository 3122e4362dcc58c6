#pragma once

#include "server/status/status_report.hpp"

namespace farplane::status {

// In Prometheus' text format.
[[nodiscard]] std::string to_metrics(const StatusReport& report, Time now);

}  // namespace farplane::status
