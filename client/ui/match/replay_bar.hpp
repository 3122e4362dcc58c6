#pragma once

#include <optional>

#include "client/input/action.hpp"
#include "client/input/input_event.hpp"
#include "client/ui/menu/menu_pen.hpp"
#include "shared/replay/replay_summary.hpp"

namespace farplane {

// A replay's transport: pause, speed, and a bar marked with kills to seek on.
class ReplayBar {
public:
    static constexpr int height = 22;  // dots, at the foot of the frame

    // The summary must outlive it.
    explicit ReplayBar(const ReplaySummary& summary) : summary_(summary) {}

    // Both return where to seek to, if anywhere. The pointer is in the picture that was last drawn.
    [[nodiscard]] std::optional<Duration> act(Action action, Duration position);
    [[nodiscard]] std::optional<Duration> handle(const InputEvent& event);

    // How much of the replay plays in so much real time.
    [[nodiscard]] Duration played_in(Duration elapsed) const;

    void pause() { paused_ = true; }
    void draw(const MenuPen& pen, int samples, Duration position);

private:
    [[nodiscard]] Rect track() const;
    [[nodiscard]] int x_of(Duration time) const;

    const ReplaySummary& summary_;
    DotGrid grid_ = dot_grid({960, 540});
    int doublings_ = 0;  // of the speed
    bool paused_ = false;
    bool dragging_ = false;
};

}  // namespace farplane
