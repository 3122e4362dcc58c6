#include "client/bots/page/chart.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "client/bots/measure/metrics.hpp"
#include "shared/config/quantity.hpp"

namespace farplane::bots {
namespace {

using namespace std::chrono_literals;

// In SVG units. The plot lies between left, right, top and bottom, and the labels outside them.
constexpr double width = 520;
constexpr double height = 200;
constexpr double left = 46;
constexpr double right = width - 18;
constexpr double top = 10;
constexpr double bottom = height - 24;
constexpr double label_gap = 6;
constexpr int most_marks = 6;  // on an axis

struct Axes {
    Duration length{};
    double step = 0;  // between two horizontal grid lines
    int steps = 0;

    [[nodiscard]] double x(Duration at) const {
        return left + (right - left) * (std::chrono::duration<double>(at) / length);
    }
    [[nodiscard]] double y(double value) const { return bottom - (bottom - top) * value / (step * steps); }
};

// The next round number from `least` up: 1, 2 or 5 times a power of ten.
double round_step(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const int multiple : {1, 2, 5}) {
        if (least <= multiple * power) return multiple * power;
    }
    return 10 * power;
}

Duration time_step(Duration length) {
    constexpr auto steps =
        std::to_array<Duration>({1s, 2s, 5s, 10s, 30s, 1min, 2min, 5min, 10min, 30min, 1h, 3h, 6h, 12h});
    const auto fits = std::ranges::lower_bound(steps, length / most_marks);
    return fits != steps.end() ? *fits : Duration(std::chrono::ceil<std::chrono::days>(length / most_marks));
}

Axes axes_for(const std::vector<Metric>& metrics, const TimeSeries& series) {
    double highest = 0;
    for (const Metric& metric : metrics) {
        for (const Period& slice : series.slices) highest = std::max(highest, metric.value(slice).value_or(0));
    }
    if (highest == 0) highest = 1;
    const double step = round_step(highest / (most_marks - 1));
    const auto slices = static_cast<int>(std::max<std::size_t>(series.slices.size(), 1));
    return {series.interval * slices, step, static_cast<int>(std::ceil(highest / step))};
}

std::string grid_svg(const Axes& axes) {
    std::string svg;
    for (int i = 0; i <= axes.steps; ++i) {
        const double level = axes.step * i;
        svg += fmt::format(
            R"(<path class="grid" d="M{0} {2:.1f}H{1}"/><text x="{3}" y="{2:.1f}" dy="4" text-anchor="end">{4:g}</text>)",
            left, right, axes.y(level), left - label_gap, level);
    }
    for (Duration at{}; at <= axes.length; at += time_step(axes.length)) {
        svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", axes.x(at), height - label_gap,
                           config::format_duration(at));
    }
    return svg;
}

// A slice with no samples breaks the line, and a point that stands alone is a dot.
std::string line_svg(const Metric& metric, std::size_t colour, const TimeSeries& series, const Axes& axes) {
    const auto value_at = [&](std::size_t i) {
        return i < series.slices.size() ? metric.value(series.slices[i]) : std::nullopt;
    };
    std::string path;
    std::string dots;
    for (std::size_t i = 0; i < series.slices.size(); ++i) {
        if (!value_at(i)) continue;
        const double x = axes.x(series.interval * static_cast<int>(i) + series.interval / 2);
        const double y = axes.y(*value_at(i));
        const bool continues = i > 0 && value_at(i - 1);
        path += fmt::format("{}{:.1f} {:.1f}", continues ? 'L' : 'M', x, y);
        if (!continues && !value_at(i + 1)) dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2"/>)", x, y);
    }
    return fmt::format(R"(<g class="line c{}"><path d="{}"/>{}</g>)", colour, path, dots);
}

std::string marks_svg(std::span<const Duration> marks, const Axes& axes) {
    std::string path;
    for (const Duration at : marks) path += fmt::format("M{:.1f} {}V{}", axes.x(at), top, bottom);
    return fmt::format(R"(<path class="mark" d="{}"/>)", path);
}

std::string tooltips_svg(const Chart& chart, const TimeSeries& series, const Axes& axes) {
    std::string svg;
    Duration at{};
    for (const Period& slice : series.slices) {
        std::string tip = "From " + config::format_duration(at);
        for (const Chart::Line& line : chart.lines)
            tip += fmt::format("\n{}: {}", line.label, text_of(line.metric, slice));
        svg += fmt::format(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="{}"><title>{}</title></rect>)", axes.x(at),
                           top, axes.x(series.interval) - left, bottom - top, tip);
        at += series.interval;
    }
    return svg;
}

}  // namespace

std::string chart_html(const Chart& chart, const TimeSeries& series, std::span<const Duration> marks) {
    std::vector<Metric> metrics;
    metrics.reserve(chart.lines.size());
    for (const Chart::Line& line : chart.lines) metrics.push_back(find_metric(line.metric));
    const Axes axes = axes_for(metrics, series);

    std::string legend;
    std::string lines;
    for (std::size_t i = 0; i < metrics.size(); ++i) {
        legend += fmt::format(R"(<span class="key c{}">{}</span>)", i, chart.lines[i].label);
        lines.insert(0, line_svg(metrics[i], i, series, axes));
    }
    return fmt::format(
        R"(<figure><figcaption><b>{0}</b>{1}</figcaption><svg viewBox="0 0 {2} {3}" role="img" aria-label="{0}">{4}{5}{6}</svg></figure>)",
        chart.title, legend, width, height, grid_svg(axes) + marks_svg(marks, axes), lines,
        tooltips_svg(chart, series, axes));
}

}  // namespace farplane::bots
