#pragma once

#include <optional>
#include <span>
#include <vector>

#include "client/input/action.hpp"
#include "client/input/input_event.hpp"
#include "client/ui/menu/menu_canvas.hpp"
#include "shared/replay/pilot_search.hpp"
#include "shared/replay/replay_summary.hpp"

namespace farplane::ui {

// The bar at the foot of a replay: pause, speed, and a track to seek on. Over the track is a histogram of all kills,
// with a mark for each of the player's own, and under it a mark for each of their deaths.
class ReplayBar {
public:
    static constexpr int height = 26;  // dots, at the foot of the frame

    // The summary must outlive it.
    explicit ReplayBar(const replay::ReplaySummary& summary) : summary_(summary) {}

    // Both return where to seek to, if anywhere. The pointer is in the picture that was last drawn.
    [[nodiscard]] std::optional<Duration> act(input::Action action, Duration position);
    [[nodiscard]] std::optional<Duration> handle(const input::InputEvent& event);

    // How much of the replay plays in so much real time.
    [[nodiscard]] Duration played_in(Duration elapsed) const;

    // Says which ships were the player's, and when.
    void mark_own(std::span<const replay::Stint> stints);

    void pause() { paused_ = true; }
    void draw(const MenuCanvas& pen, int samples, Duration position);

private:
    void draw_track(const MenuCanvas& pen, Duration position) const;
    void draw_histogram(const MenuCanvas& pen) const;
    void draw_play_state(const MenuCanvas& pen, int text_y) const;
    [[nodiscard]] render::Rect track() const;
    [[nodiscard]] int x_of(Duration time) const;

    const replay::ReplaySummary& summary_;
    std::vector<Duration> own_kills_;
    std::vector<Duration> own_deaths_;
    DotGrid grid_ = default_dot_grid();
    int speed_log2_ = 0;  // -1 is half speed, 2 is four times
    bool paused_ = false;
    bool dragging_ = false;
};

}  // namespace farplane::ui
