#pragma once

#include <string>
#include <vector>

#include "client/bots/page/chart.hpp"
#include "client/bots/report/summary.hpp"

namespace farplane::bots {

// From top to bottom, as plain text.
struct Page {
    std::string title;
    std::string subtitle;
    std::vector<Finding> findings;
    std::vector<Table> leading_tables;
    std::vector<Chart> charts;  // one with no samples is left out
    std::vector<Table> tables;
};

// It needs no script and fetches nothing.
[[nodiscard]] std::string page_html(const Page& page);

[[nodiscard]] std::string report_html(const Report& report);

}  // namespace farplane::bots
