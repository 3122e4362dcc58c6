#pragma once

#include <string>

#include "client/bots/report/report.hpp"

namespace farplane::bots {

// One page that needs no script and fetches nothing.
[[nodiscard]] std::string report_html(const Report& report);

}  // namespace farplane::bots
