#include <fmt/core.h>

#include "client/view/colours.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/standings.hpp"
#include "client/view/hud/wording.hpp"

// The top of the screen: the clock, and who is winning.

namespace farplane {
namespace {

std::string warm_up_text(const Hud& hud) {
    if (hud.sight.round.held || !hud.sight.roster) return "WARM-UP";
    const Roster& roster = *hud.sight.roster;
    const auto is_human = [](const RosterEntry& entry) { return entry.seat == Seat::human; };
    const auto is_ready = [&](const RosterEntry& entry) { return is_human(entry) && entry.ready; };
    return fmt::format("WARM-UP {}/{} ready", std::ranges::count_if(roster, is_ready),
                       std::ranges::count_if(roster, is_human));
}

// The own place and points, or for a spectator the leader's.
std::string race_text(const Hud& hud) {
    const RosterEntry* const own = hud.sight.own ? pilot_of(hud.sight, entity_of(hud.sight.own->id)) : nullptr;
    if (!hud.sight.roster) return {};
    int place = 1;
    std::int32_t most = 0;
    for (const RosterEntry& entry : *hud.sight.roster) {
        if (entry.seat == Seat::empty) continue;
        most = std::max(most, entry.score.points);
        if (own && outscores(entry.score, own->score)) ++place;
    }
    const std::int32_t limit = hud.sight.round.score_limit;
    if (!own) return fmt::format("Leader {}/{}", most, limit);
    return fmt::format("{} · {}/{}", ordinal(place), own->score.points, limit);
}

int team_gap(const Hud& hud) { return hud.compact() ? 18 : 24; }
int team_width(const Hud& hud) { return hud.compact() ? 34 : 64; }

// Under a team's points, its way to the limit; or its core's hull, with a pip for each generator that stands.
void draw_team(const Hud& hud, Team team, int side) {
    const Pen& pen = hud.pen;
    const int size = hud.compact() ? 1 : 2;
    const int width = team_width(hud);
    const int inner = hud.centre().x + side * team_gap(hud);
    const int top = hud.area.y + 1;
    const Rect bar{side < 0 ? inner - width : inner, top + 9 * size + 1, width, 2};
    const int middle = top + 4 * size;
    pen.emblem({inner + side * 3, middle}, 3, team, ink::of(team));

    const std::int32_t points = hud.sight.round.team_points.at(side_of(team));
    Fixed share = progress(Fixed::ratio(points, hud.sight.round.score_limit), 0_fx, 1_fx);
    if (hud.sight.rules->mode().bases == Bases::capital_ships) {
        share = {};
        int x = inner + side * 10;
        for (const Contact& contact : hud.sight.contacts) {
            if (contact.team != team) continue;
            if (contact.kind == ContactKind::core) share = contact.hull;
            if (contact.kind != ContactKind::generator || (x - inner) * side + 4 * size > width) continue;
            pen.bar({side < 0 ? x - 4 * size : x, middle - 2, 4 * size, 5}, contact.hull, Ramp::cyan);
            x += side * 5 * size;
        }
    } else {
        pen.text({inner + side * 10, top}, std::to_string(points), ink::of(team), side < 0 ? Align::right : Align::left,
                 size);
    }
    pen.bar(bar, share, team_ramp(team));
    if (team == hud.own_team() && !hud.compact())
        pen.text({bar.x + width / 2, bar.bottom() + 5}, "your team", ink::text, Align::centre);
}

}  // namespace

void draw_round_status(const Hud& hud) {
    const RoundStatus& round = hud.sight.round;
    const Ticks left = round.phase_ends - hud.sight.tick;
    const Point top{hud.centre().x, hud.area.y + (hud.compact() ? 1 : 5)};
    const Point under = top + Point{0, Pen::line_height + 1};
    const bool shows_teams = hud.sight.rules->mode().has_teams && round.phase != Phase::warm_up;
    const std::string caption = round.phase == Phase::warm_up ? warm_up_text(hud) : shows_teams ? "" : race_text(hud);
    const int half_width =
        shows_teams ? team_gap(hud) + team_width(hud) + 3 : std::max(hud.pen.width(caption) / 2, 12) + 4;
    const int height = hud.compact() ? (shows_teams ? 15 : 23) : (shows_teams ? 26 : 30);
    hud.pen.smoke({top.x - half_width, hud.area.y - 1, 2 * half_width, height});
    if (!round.held) {
        hud.pen.text(top, clock_text(left), left < std::chrono::seconds(30) ? ink::notice : ink::text, Align::centre);
    }
    hud.pen.text(under, caption, round.phase == Phase::warm_up ? ink::notice : ink::white, Align::centre);
    if (shows_teams) {
        draw_team(hud, Team::red, -1);
        draw_team(hud, Team::blue, 1);
    }
}

}  // namespace farplane
