#include <fmt/format.h>

#include "client/view/colours.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/standings.hpp"
#include "client/view/hud/wording.hpp"

// The top of the screen: the clock, and who is winning.

namespace farplane::view {
namespace {

constexpr struct RoundStatusStyle {
    PerLayout clock_drop{5, 1};
    int clock_half_width = 12;
    std::chrono::seconds last_stretch{30};  // the clock is yellow for so long
    PerLayout height_with_caption{30, 23};
    int caption_padding = 4;
    PerLayout height_with_teams{26, 15};
    int team_padding = 3;
} round_status_style;

constexpr struct TeamScoreStyle {
    PerLayout gap{24, 18};  // from the middle of the screen
    PerLayout width{64, 34};
    int emblem_radius = 3;
    int indent = 10;  // of the points or the pips
    int bar_height = 2;
    int pip_height = 5;
    int own_label_gap = 5;

    // The size of the text, which also multiplies the four lengths after it.
    PerLayout size{2, 1};
    int middle = 4;
    int bar_drop = 9;
    int pip_width = 4;
    int pip_pitch = 5;
} team_score_style;

std::string warm_up_text(const Hud& hud) {
    if (hud.sight.round.held || !hud.sight.roster) return "WARM-UP";
    const sight::Roster& roster = *hud.sight.roster;
    const auto is_human = [](const sight::RosterEntry& entry) { return entry.seat == sight::SeatState::human; };
    const auto is_ready = [&](const sight::RosterEntry& entry) { return is_human(entry) && entry.ready; };
    return fmt::format("WARM-UP {}/{} ready", std::ranges::count_if(roster, is_ready),
                       std::ranges::count_if(roster, is_human));
}

// The own place and points, or for a spectator the leader's.
std::string standing_text(const Hud& hud) {
    const sight::RosterEntry* const own = hud.sight.own ? pilot_of(hud.sight, entity_of(hud.sight.own->id)) : nullptr;
    if (!hud.sight.roster) return {};
    int place = 1;
    std::int32_t most = 0;
    for (const sight::RosterEntry& entry : *hud.sight.roster) {
        if (entry.seat == sight::SeatState::empty) continue;
        most = std::max(most, entry.score.points);
        if (own && outscores(entry.score, own->score)) ++place;
    }
    const std::int32_t limit = hud.sight.round.score_limit;
    const std::string out_of = limit > 0 ? fmt::format("/{}", limit) : "";
    if (!own) return fmt::format("Leader {}{}", most, out_of);
    return fmt::format("{} · {}{}", ordinal(place), own->score.points, out_of);
}

// A team's score is mirrored about the clock. It has an emblem, the points and a bar of the way to the score limit.
// Where there are flagships and no score limit, it has a pip for each generator that stands, and a bar of the core's
// hull.
class TeamScore {
public:
    // The side is -1 for the left and 1 for the right.
    TeamScore(const Hud& hud, Team team, int side)
        : hud_(hud),
          team_(team),
          side_(side),
          size_(hud.pick(team_score_style.size)),
          width_(hud.pick(team_score_style.width)),
          inner_(hud.centre().x + side * hud.pick(team_score_style.gap)),
          top_(hud.area.y + 1),
          middle_(top_ + team_score_style.middle * size_) {}

    void draw() const {
        const TeamScoreStyle& style = team_score_style;
        hud_.canvas.emblem({outward(style.emblem_radius), middle_}, style.emblem_radius, team_, ink::of(team_));
        const render::Rect bar = span(0, width_, top_ + style.bar_drop * size_ + 1, style.bar_height);
        if (hud_.sight.rules->mode().bases == sim::Bases::capital_ships && hud_.sight.round.score_limit == 0) {
            draw_generators();
            hud_.canvas.bar(bar, core_hull(), team_ramp(team_));
        } else {
            const std::int32_t points = hud_.sight.round.team_points.at(side_of(team_));
            const render::Align align = side_ < 0 ? render::Align::right : render::Align::left;
            hud_.canvas.text({outward(style.indent), top_}, std::to_string(points), ink::of(team_), align, size_);
            const Fixed share = std::clamp(Fixed::ratio(points, hud_.sight.round.score_limit), 0_fx, 1_fx);
            if (hud_.sight.round.score_limit > 0) hud_.canvas.bar(bar, share, team_ramp(team_));
        }
        if (team_ == hud_.own_team() && !hud_.compact()) {
            const render::Point under_bar{bar.x + width_ / 2, bar.bottom() + style.own_label_gap};
            hud_.canvas.text(under_bar, "your team", ink::text, render::Align::centre);
        }
    }

private:
    [[nodiscard]] int outward(int distance) const { return inner_ + side_ * distance; }

    // A rectangle that begins `from` dots outward of the inner edge.
    [[nodiscard]] render::Rect span(int from, int width, int top, int height) const {
        return {side_ < 0 ? outward(from + width) : outward(from), top, width, height};
    }

    [[nodiscard]] Fixed core_hull() const {
        Fixed hull;
        for (const sight::Contact& contact : hud_.sight.contacts) {
            if (contact.kind == sim::ContactKind::core && contact.team == team_) hull = contact.hull;
        }
        return hull;
    }

    void draw_generators() const {
        const TeamScoreStyle& style = team_score_style;
        const int pip_width = style.pip_width * size_;
        int from = style.indent;
        for (const sight::Contact& contact : hud_.sight.contacts) {
            if (contact.kind != sim::ContactKind::generator || contact.team != team_) continue;
            if (from + pip_width > width_) return;
            const render::Rect pip = span(from, pip_width, middle_ - style.pip_height / 2, style.pip_height);
            hud_.canvas.bar(pip, contact.hull, mesh::Ramp::cyan);
            from += style.pip_pitch * size_;
        }
    }

    const Hud& hud_;
    Team team_;
    int side_;
    int size_;
    int width_;
    int inner_;  // the x of the edge next to the clock
    int top_;
    int middle_;
};

// Returns the point at the top of the clock.
render::Point draw_plate(const Hud& hud, int half_width, PerLayout height) {
    hud.canvas.darken({hud.centre().x - half_width, hud.area.y - 1, 2 * half_width, hud.pick(height)});
    return {hud.centre().x, hud.area.y + hud.pick(round_status_style.clock_drop)};
}

void draw_clock(const Hud& hud, render::Point top) {
    if (hud.sight.round.held) return;
    const Ticks left = hud.sight.round.time_left(hud.sight.tick);
    const render::PaletteIndex colour = left < round_status_style.last_stretch ? ink::notice : ink::text;
    hud.canvas.text(top, clock_text(left), colour, render::Align::centre);
}

void draw_clock_with_caption(const Hud& hud, const std::string& caption, render::PaletteIndex colour) {
    const RoundStatusStyle& style = round_status_style;
    const int half_width = std::max(hud.canvas.width(caption) / 2, style.clock_half_width) + style.caption_padding;
    const render::Point top = draw_plate(hud, half_width, style.height_with_caption);
    draw_clock(hud, top);
    hud.canvas.text(top + render::Point{0, text_row_pitch}, caption, colour, render::Align::centre);
}

void draw_clock_between_teams(const Hud& hud) {
    const RoundStatusStyle& style = round_status_style;
    const int half_width = hud.pick(team_score_style.gap) + hud.pick(team_score_style.width) + style.team_padding;
    draw_clock(hud, draw_plate(hud, half_width, style.height_with_teams));
    TeamScore(hud, Team::red, -1).draw();
    TeamScore(hud, Team::blue, 1).draw();
}

}  // namespace

void draw_round_status(const Hud& hud) {
    if (hud.sight.round.phase == sim::Phase::warm_up) {
        draw_clock_with_caption(hud, warm_up_text(hud), ink::notice);
    } else if (hud.sight.rules->mode().has_teams) {
        draw_clock_between_teams(hud);
    } else {
        draw_clock_with_caption(hud, standing_text(hud), ink::white);
    }
}

}  // namespace farplane::view
