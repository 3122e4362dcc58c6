#include "client/ui/match/replay_bar.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "client/view/hud/wording.hpp"

namespace farplane::ui {
namespace {

using namespace std::chrono_literals;

constexpr Duration skip = 10s;
constexpr int max_speed_log2 = 3;

// In dots, from left to right: the play or pause sign, the speed, the track and the clock.
constexpr int sign_x = 8;
constexpr int speed_x = 20;
constexpr int button_width = 52;  // a click on the sign or the speed pauses
constexpr int clock_width = 78;
constexpr int clock_margin = 6;
constexpr int track_above_foot = 10;
constexpr int track_height = 3;
constexpr int track_click_margin = 4;
constexpr int text_above_track = 5;
constexpr int backdrop_shade = 5;
constexpr int histogram_pitch = 2;  // a column and a gap
constexpr int histogram_height = 8;
constexpr int least_kills_at_full_height = 3;

constexpr render::PaletteIndex histogram_colour = render::palette_index(mesh::Ramp::fire, 8);
constexpr render::PaletteIndex own_death_colour = render::palette_index(mesh::Ramp::red, 13);
constexpr render::PaletteIndex own_kill_colour = render::palette_index(mesh::Ramp::green, 14);

}  // namespace

std::optional<Duration> ReplayBar::act(input::Action action, Duration position) {
    switch (action) {
    case input::Action::replay_back: return position - skip;
    case input::Action::replay_forward: return position + skip;
    case input::Action::replay_slower: speed_log2_ = std::max(speed_log2_ - 1, -max_speed_log2); break;
    case input::Action::replay_faster: speed_log2_ = std::min(speed_log2_ + 1, max_speed_log2); break;
    case input::Action::replay_pause:
        paused_ = !paused_;
        if (!paused_ && position >= summary_.length) return 0s;
        break;
    default: break;
    }
    return std::nullopt;
}

std::optional<Duration> ReplayBar::handle(const input::InputEvent& event) {
    std::optional<render::Point> at;
    if (const auto* move = std::get_if<input::PointerEvent>(&event)) at = grid_.dot_at(move->at);
    if (const auto* click = std::get_if<input::MouseButtonEvent>(&event);
        click && click->button == input::MouseButton::left) {
        at = grid_.dot_at(click->at);
        const bool on_bar = click->down && at->y >= grid_.size.height - height;
        dragging_ = on_bar && at->x >= button_width - track_click_margin;
        if (on_bar && !dragging_) paused_ = !paused_;
    }
    if (!dragging_ || !at) return std::nullopt;
    return summary_.length / track().width * std::clamp(at->x - track().x, 0, track().width);
}

void ReplayBar::mark_own(std::span<const replay::Stint> stints) {
    own_kills_.clear();
    own_deaths_.clear();
    for (const replay::Stint& stint : stints) {
        const EntityId own = entity_of(stint.ship);
        auto kill = std::ranges::lower_bound(summary_.kills, stint.from, {}, &replay::ReplayKill::at);
        for (; kill != summary_.kills.end() && kill->at < stint.to; ++kill) {
            if (kill->victim == own) {
                own_deaths_.push_back(kill->at);
            } else if (kill->killer == own) {
                own_kills_.push_back(kill->at);
            }
        }
    }
}

Duration ReplayBar::played_in(Duration elapsed) const {
    if (paused_ || dragging_) return 0s;
    const int factor = 1 << std::abs(speed_log2_);
    return speed_log2_ >= 0 ? elapsed * factor : elapsed / factor;
}

render::Rect ReplayBar::track() const {
    return {button_width, grid_.size.height - track_above_foot, grid_.size.width - button_width - clock_width,
            track_height};
}

int ReplayBar::x_of(Duration time) const {
    const double share = std::chrono::duration<double>(time) / std::max<Duration>(summary_.length, 1ms);
    return track().x + static_cast<int>(track().width * std::clamp(share, 0.0, 1.0));
}

void ReplayBar::draw(const MenuCanvas& pen, int samples, Duration position) {
    grid_ = {pen.grid.scale / samples, pen.grid.size};
    const int text_y = track().y - text_above_track;
    pen.darken({0, grid_.size.height - height, grid_.size.width + 1, height + 1}, backdrop_shade);
    draw_track(pen, position);
    draw_play_state(pen, text_y);
    const std::string clock = fmt::format("{} / {}", view::clock_text(std::chrono::floor<Ticks>(position)),
                                          view::clock_text(std::chrono::floor<Ticks>(summary_.length)));
    pen.write({track().right(), text_y}, clock_width - clock_margin, clock, ink::plain, render::Align::right);
}

void ReplayBar::draw_track(const MenuCanvas& pen, Duration position) const {
    // Each is placed from its moment on the top edge of the track.
    constexpr render::Rect own_kill_stem{0, -11, 1, 10};
    constexpr render::Rect own_kill_head{-1, -14, 3, 3};
    constexpr render::Rect own_death_mark{0, 4, 1, 4};
    constexpr render::Rect round_mark{0, -2, 1, 7};
    constexpr render::Rect play_head{-1, -3, 3, 9};
    const render::Rect whole = track();
    const auto draw_mark = [&](render::Rect mark, Duration at, render::PaletteIndex colour) {
        pen.fill({x_of(at) + mark.x, whole.y + mark.y, mark.width, mark.height}, colour);
    };
    pen.fill(whole, ink::faint);
    pen.fill({whole.x, whole.y, x_of(position) - whole.x, whole.height}, ink::accent);
    draw_histogram(pen);
    for (const Duration at : own_deaths_) draw_mark(own_death_mark, at, own_death_colour);
    for (const Duration at : own_kills_) {
        draw_mark(own_kill_stem, at, own_kill_colour);
        draw_mark(own_kill_head, at, own_kill_colour);
    }
    for (const Duration start : summary_.round_starts) draw_mark(round_mark, start, ink::plain);
    draw_mark(play_head, position, ink::bright);
}

// The busiest column is of full height, so the ebb and flow shows in a battle of any size.
void ReplayBar::draw_histogram(const MenuCanvas& pen) const {
    const render::Rect whole = track();
    std::vector<std::ptrdiff_t> counts;
    std::ptrdiff_t most = least_kills_at_full_height;
    auto first = summary_.kills.begin();
    for (int x = whole.x; x <= whole.right(); x += histogram_pitch) {
        const auto end = std::partition_point(first, summary_.kills.end(), [&](const replay::ReplayKill& kill) {
            return x_of(kill.at) < x + histogram_pitch;
        });
        most = std::max(most, counts.emplace_back(end - first));
        first = end;
    }
    for (int x = whole.x; const std::ptrdiff_t count : counts) {
        const auto rows = static_cast<int>((count * histogram_height + most - 1) / most);
        if (rows > 0) pen.fill({x, whole.y - 1 - rows, 1, rows}, histogram_colour);
        x += histogram_pitch;
    }
}

void ReplayBar::draw_play_state(const MenuCanvas& pen, int text_y) const {
    constexpr int sign_width = 10;
    constexpr render::Size pause_stroke{2, 7};
    if (paused_) {
        for (const int x : {sign_x, sign_x + 2 * pause_stroke.width}) {
            pen.fill({x, text_y + 1, pause_stroke.width, pause_stroke.height}, ink::warm);
        }
    } else {
        pen.write({sign_x, text_y}, sign_width, "▶", ink::accent);
    }
    const std::string speed = fmt::format("{}{}×", speed_log2_ < 0 ? "1/" : "", 1 << std::abs(speed_log2_));
    pen.write({speed_x, text_y}, button_width - speed_x, speed, ink::plain);
}

}  // namespace farplane::ui
