#pragma once

#include <string>
#include <vector>

#include "client/bots/page/chart.hpp"
#include "client/bots/report/report.hpp"

namespace farplane::bots {

// With the report's stages and no lines yet. The title gains the unit.
[[nodiscard]] Chart chart_over_time(const std::string& title, MetricUnit unit, const Report& report);
[[nodiscard]] Chart::Line line_over_time(std::string label, const Metric& metric, const Report& report);

// The same for the trials of a search.
[[nodiscard]] Chart chart_against_players(const std::string& title, MetricUnit unit);
[[nodiscard]] Chart::Line line_against_players(std::string label, const Metric& metric, const Report& search);

[[nodiscard]] std::vector<Chart> report_charts(const Report& report);

}  // namespace farplane::bots
