#pragma once

#include <optional>
#include <string>

#include "client/bots/report/report.hpp"

namespace farplane::bots {

// Why a difference between the two would say nothing of the server, or nothing if they had the same load. The reason
// calls them "the base run" and "the new run". They may be of different servers, and have different thresholds.
[[nodiscard]] std::optional<std::string> why_not_comparable(const Report& base, const Report& next);

}  // namespace farplane::bots
