#include "client/ui/match/replay_bar.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/view/hud/wording.hpp"

namespace farplane {
namespace {

using namespace std::chrono_literals;

constexpr Duration skip = 10s;
constexpr int max_doublings = 3;
constexpr int button_width = 52;
constexpr int clock_width = 78;

}  // namespace

std::optional<Duration> ReplayBar::act(Action action, Duration position) {
    switch (action) {
    case Action::replay_back: return position - skip;
    case Action::replay_forward: return position + skip;
    case Action::replay_slower: doublings_ = std::max(doublings_ - 1, -max_doublings); break;
    case Action::replay_faster: doublings_ = std::min(doublings_ + 1, max_doublings); break;
    case Action::replay_pause:
        paused_ = !paused_;
        if (!paused_ && position >= summary_.length) return 0s;
        break;
    default: break;
    }
    return std::nullopt;
}

std::optional<Duration> ReplayBar::handle(const InputEvent& event) {
    std::optional<Point> at;
    if (const auto* move = std::get_if<PointerEvent>(&event)) at = grid_.dot_at(move->at);
    if (const auto* click = std::get_if<MouseButtonEvent>(&event); click && click->button == MouseButton::left) {
        at = grid_.dot_at(click->at);
        const bool on_bar = click->down && at->y >= grid_.size.height - height;
        dragging_ = on_bar && at->x >= button_width - 4;
        if (on_bar && !dragging_) paused_ = !paused_;
    }
    if (!dragging_ || !at) return std::nullopt;
    return summary_.length / track().width * std::clamp(at->x - track().x, 0, track().width);
}

Duration ReplayBar::played_in(Duration elapsed) const {
    if (paused_ || dragging_) return 0s;
    return doublings_ >= 0 ? elapsed * (1 << doublings_) : elapsed / (1 << -doublings_);
}

Rect ReplayBar::track() const {
    return {button_width, grid_.size.height - 10, grid_.size.width - button_width - clock_width, 3};
}

int ReplayBar::x_of(Duration time) const {
    const double share = std::chrono::duration<double>(time) / std::max<Duration>(summary_.length, 1ms);
    return track().x + static_cast<int>(track().width * std::clamp(share, 0.0, 1.0));
}

void ReplayBar::draw(const MenuPen& pen, int samples, Duration position) {
    grid_ = {pen.grid.scale / samples, pen.grid.size};
    const Rect bar = track();
    const int text_y = bar.y - 5;
    pen.smoke({0, grid_.size.height - height, grid_.size.width + 1, height + 1}, 5);
    pen.fill(bar, ink::faint);
    pen.fill({bar.x, bar.y, x_of(position) - bar.x, bar.height}, ink::accent);
    for (const ReplayKill& kill : summary_.kills) pen.fill({x_of(kill.at), bar.y - 5, 1, 4}, ink::warm);
    for (const Duration start : summary_.round_starts) pen.fill({x_of(start), bar.y - 2, 1, 7}, ink::plain);
    pen.fill({x_of(position) - 1, bar.y - 3, 3, 9}, ink::bright);

    if (paused_) {
        for (const int x : {8, 12}) pen.fill({x, text_y + 1, 2, 7}, ink::warm);
    } else {
        pen.write({8, text_y}, 10, "▶", ink::accent);
    }
    const std::string speed = fmt::format(fmt::runtime(doublings_ < 0 ? "1/{}×" : "{}×"), 1 << std::abs(doublings_));
    pen.write({20, text_y}, button_width - 20, speed, ink::plain);
    pen.write({bar.right(), text_y}, clock_width - 6,
              clock_text(std::chrono::floor<Ticks>(position)) + " / " +
                  clock_text(std::chrono::floor<Ticks>(summary_.length)),
              ink::plain, Align::right);
}

}  // namespace farplane
