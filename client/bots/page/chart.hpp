#pragma once

#include <span>
#include <string>
#include <vector>

#include "client/bots/measure/time_series.hpp"

namespace farplane::bots {

struct Chart {
    struct Line {
        std::string label;
        std::string metric;
    };

    std::string title;
    std::vector<Line> lines;  // three at most
};

// A <figure> with the metrics over time and a vertical line at each mark, as SVG that report_html's styles colour.
// The chart's title and labels are not escaped.
[[nodiscard]] std::string chart_html(const Chart& chart, const TimeSeries& series, std::span<const Duration> marks);

}  // namespace farplane::bots
