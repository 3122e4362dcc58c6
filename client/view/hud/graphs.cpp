#include <fmt/format.h>

#include "client/view/hud/text_column.hpp"

namespace farplane::view {
namespace {

using namespace std::chrono_literals;
using std::chrono::microseconds;

constexpr struct GraphStyle {
    PerLayout plot_height{20, 6};
    int side_padding = 2;
    render::PaletteIndex colour = render::palette_index(mesh::Ramp::green, 9);

    // A column turns red past these.
    microseconds bad_frame_time = 20ms;
    microseconds bad_round_trip = 150ms;
    Fixed bad_loss = 0.02_fx;
} graph_style;

// A column for each sample. The line across the middle is at `bad`.
void draw_plot(const Hud& hud, render::Rect area, std::span<const GraphSample> samples,
               microseconds GraphSample::* value, microseconds bad) {
    hud.canvas.fill({area.x, area.y + area.height / 2, area.width, 1}, ink::rule);
    for (int x = area.right() - static_cast<int>(samples.size()); const GraphSample& sample : samples) {
        const auto height =
            static_cast<int>(std::clamp<std::int64_t>(sample.*value * area.height / (bad * 2), 1, area.height));
        const bool is_lossy = value == &GraphSample::round_trip && sample.loss >= graph_style.bad_loss;
        const bool is_bad = sample.*value > bad || is_lossy;
        hud.canvas.fill({x++, area.bottom() - height, 1, height}, is_bad ? ink::alarm : graph_style.colour);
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

    const int plot_height = hud.pick(graph_style.plot_height);
    const int width = static_cast<int>(graph_samples);
    const ScaledCanvas& canvas = hud.canvas;
    constexpr int plots = 2;
    const int text_rows = 3 + (latest.limit_kbit ? 1 : 0) + (latest.server_is_busy ? 1 : 0);
    const int height = plots * (plot_height + 1) + text_rows * text_row_pitch;
    TextColumn corner(hud, {hud.area.x, hud.area.y}, render::Align::left);
    const std::optional<render::Rect> plate = corner.take({width + 2 * graph_style.side_padding, height});
    if (!plate) return;
    canvas.darken(*plate);
    render::Point at{plate->x + graph_style.side_padding, plate->y + 1};
    const auto row = [&](const std::string& text, std::uint8_t colour = ink::text) {
        canvas.text(at, canvas.fitted(text, width), colour);
        at.y += ScaledCanvas::line_height;
    };
    const auto plot = [&](microseconds GraphSample::* value, microseconds bad) {
        draw_plot(hud, {at.x, at.y, width, plot_height}, samples, value, bad);
        at.y += plot_height + 1;
    };
    row(fmt::format("Frame {}.{} ms", tenths / 10, tenths % 10));
    plot(&GraphSample::frame_time, graph_style.bad_frame_time);
    row(fmt::format("Ping {} ms", latest.round_trip / 1ms));
    plot(&GraphSample::round_trip, graph_style.bad_round_trip);
    row(fmt::format("{} kb/s {}% loss", latest.kbit_down, (latest.loss * 100).round()));
    if (latest.limit_kbit) row(fmt::format("Slow link: {} kb/s", *latest.limit_kbit), ink::alarm);
    if (latest.server_is_busy) row("Server busy", ink::alarm);
}

}  // namespace farplane::view
