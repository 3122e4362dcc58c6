#include <fmt/core.h>

#include "client/view/hud/hud.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;
using std::chrono::microseconds;

// A column for each sample, which turns red past `bad`. The top is twice that.
void draw_plot(const Hud& hud, Rect area, std::span<const GraphSample> samples, microseconds GraphSample::* value,
               microseconds bad) {
    hud.pen.fill({area.x, area.y + area.height / 2, area.width, 1}, ink::rule);
    for (int x = area.right() - static_cast<int>(samples.size()); const GraphSample& sample : samples) {
        const auto height =
            static_cast<int>(std::clamp<std::int64_t>(sample.*value * area.height / (bad * 2), 1, area.height));
        const bool is_bad = sample.*value > bad || (value == &GraphSample::round_trip && sample.loss >= 0.02_fx);
        hud.pen.fill({x++, area.bottom() - height, 1, height}, is_bad ? ink::alarm : palette_index(Ramp::green, 9));
    }
}

}  // namespace

void draw_graphs(const Hud& hud) {
    if (hud.overlay.graph.empty()) return;
    const auto samples = hud.overlay.graph.last(std::min(hud.overlay.graph.size(), graph_samples));
    const GraphSample& latest = samples.back();
    microseconds frame_time{};
    for (const GraphSample& sample : samples) frame_time += sample.frame_time;
    const auto tenths = frame_time / std::ssize(samples) / 100us;

    const int plot_height = hud.compact() ? 6 : 20;
    const int width = static_cast<int>(graph_samples);
    const Pen& pen = hud.pen;
    pen.smoke({hud.area.x, hud.area.y, width + 4, 2 * plot_height + 3 * Pen::line_height + 5});
    Point at{hud.area.x + 2, hud.area.y + 1};
    const auto row = [&](const std::string& text) {
        pen.text(at, pen.fitted(text, width), ink::text);
        at.y += Pen::line_height;
    };
    const auto plot = [&](microseconds GraphSample::* value, microseconds bad) {
        draw_plot(hud, {at.x, at.y, width, plot_height}, samples, value, bad);
        at.y += plot_height + 1;
    };
    row(fmt::format("Frame {}.{} ms", tenths / 10, tenths % 10));
    plot(&GraphSample::frame_time, 20ms);
    row(fmt::format("Ping {} ms", latest.round_trip / 1ms));
    plot(&GraphSample::round_trip, 150ms);
    row(fmt::format("{} kb/s {}% loss", latest.kbit_down, (latest.loss * 100).round()));
}

}  // namespace farplane
