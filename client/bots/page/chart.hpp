#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/bots/measure/metrics.hpp"

namespace farplane::bots {

// Lines of one unit, over seconds or against a number of players.
struct Chart {
    struct Point {
        double x = 0;
        std::optional<double> y;  // without one, the line has a gap
    };

    struct Line {
        std::string label;
        std::vector<Point> points;  // from left to right
    };

    // A stretch of the horizontal axis. One that ends where it starts is a single mark.
    struct Span {
        std::string label;
        double start = 0;
        double end = 0;
    };

    // A threshold, drawn over these spans, or over the whole width if there are none.
    struct Level {
        std::string label;
        double y = 0;
        std::size_t line = 0;  // that it is about, whose colour it has
        std::vector<Span> spans;
    };

    std::string title;
    MetricUnit unit{};
    bool is_over_time = true;
    std::vector<Span> spans;
    std::vector<Line> lines;  // the first is drawn on top
    std::vector<Level> levels;

    [[nodiscard]] bool has_samples() const;
};

inline constexpr std::size_t chart_colours = 6;

// A <figure> of SVG, which the page's styles colour.
[[nodiscard]] std::string chart_html(const Chart& chart);

}  // namespace farplane::bots
