#include <fmt/core.h>

#include "client/view/camera/finale.hpp"
#include "client/view/colours.hpp"
#include "client/view/hud/hud.hpp"
#include "client/view/hud/standings.hpp"
#include "client/view/hud/wording.hpp"

namespace farplane {
namespace {

constexpr int digit = Font::digit_advance;

struct Table {
    Team team;
    std::vector<const RosterEntry*> order;
};

struct Title {
    std::string text;
    PaletteIndex colour;
};

Title title_of(const Hud& hud) {
    const RoundStatus& round = hud.sight.round;
    if (round.phase < Phase::results) return {std::string(hud.sight.rules->mode().title), ink::white};
    if (hud.is_own(round.winner) || are_allies(round.winning_team, hud.own_team())) return {"VICTORY", ink::notice};
    if (round.winning_team != Team::none)
        return {fmt::format("{} wins", team_name(round.winning_team)), ink::of(round.winning_team)};
    if (round.winner == EntityId::none) return {"DRAW", ink::white};
    return {hud.pen.fitted(name_of(hud.sight, round.winner), 110) + " wins", ink::white};
}

std::string subtitle_of(const Hud& hud) {
    const RoundStatus& round = hud.sight.round;
    const std::string& arena = hud.sight.rules->arena().title;
    const std::string clock = clock_text(round.phase_ends - hud.sight.tick);
    switch (round.phase) {
    case Phase::warm_up: return fmt::format("{} · warm-up", arena);
    case Phase::playing: return fmt::format("{} · {} left", arena, clock);
    case Phase::results: return fmt::format("{} · next round in {}", arena, clock);
    case Phase::over: break;
    }
    return arena;
}

// A round's last moments are left in view, under the title alone.
bool is_too_soon(const Hud& hud) {
    if (hud.overlay.scoreboard || hud.sight.round.phase != Phase::results) return false;
    const Fixed wait = finale(hud.sight) ? 4_fx : 1_fx;
    return time_in_results(hud.sight) <
           std::min(wait, seconds(std::chrono::duration_cast<Moment>(hud.sight.rules->setup.results)) / 3);
}

void draw_banner(const Hud& hud) {
    const Title title = title_of(hud);
    const int size = hud.compact() ? 2 : 4;
    const int top = hud.pen.size().height / 10;
    hud.pen.smoke({0, top - size, hud.pen.size().width + 1, (Pen::line_height + 1) * size});
    hud.pen.text({hud.centre().x, top}, hud.pen.fitted(title.text, hud.area.width, size), title.colour, Align::centre,
                 size);
}

// One table for each team, side by side, a page at a time.
class Scoreboard {
public:
    explicit Scoreboard(const Hud& hud)
        : hud_(hud),
          pen_(hud.pen),
          own_(hud.sight.own ? pilot_of(hud.sight, entity_of(hud.sight.own->id)) : nullptr),
          row_height_(hud.compact() ? 10 : 13),
          head_height_(hud.compact() ? 44 : 70) {
        const auto add = [&](Team team) { tables_.push_back({team, standings(hud.sight.roster, team)}); };
        add(hud.sight.rules->mode().has_teams ? Team::red : Team::none);
        if (hud.sight.rules->mode().has_teams) add(Team::blue);
        lay_out();
    }

    void draw() const {
        pen_.smoke(panel_, 3);
        pen_.outline(panel_, ink::rule);
        draw_heading();
        const int gap = hud_.compact() ? 3 : 12;
        const int width = (panel_.width - gap) / static_cast<int>(tables_.size()) - gap;
        for (int x = panel_.x + gap; const Table& table : tables_) {
            draw_table(table, {x, panel_.y + head_height_, width, rows_ * row_height_});
            x += width + gap;
        }
        draw_footer();
    }

private:
    void lay_out() {
        int longest = 1;
        int own_place = 0;
        for (const Table& table : tables_) {
            longest = std::max(longest, static_cast<int>(table.order.size()));
            const auto found = std::ranges::find(table.order, own_);
            if (found != table.order.end()) own_place = static_cast<int>(found - table.order.begin());
        }
        const int foot_height = row_height_ + 4;
        const int room = hud_.area.height - chat_rows_under_scoreboard(hud_) * (Pen::line_height + 1) - 2;
        rows_ = std::clamp((room - head_height_ - foot_height) / row_height_, 1, std::max(longest, 4));
        pages_ = (longest + rows_ - 1) / rows_;
        page_ = (own_place / rows_ + hud_.overlay.scoreboard_page % pages_ + pages_) % pages_;
        rank_width_ = static_cast<int>(std::to_string(longest).size()) * digit;

        const Size size{std::min(hud_.area.width, tables_.size() == 1 ? 440 : 780),
                        head_height_ + rows_ * row_height_ + foot_height};
        panel_ = {hud_.centre().x - size.width / 2, hud_.area.y + (room - size.height) / 2, size.width, size.height};
    }

    void draw_heading() const {
        const Title title = title_of(hud_);
        const int size = hud_.compact() ? 2 : 3;
        const int top = panel_.y + (hud_.compact() ? 2 : 6);
        pen_.text({hud_.centre().x, top}, pen_.fitted(title.text, panel_.width - 8, size), title.colour, Align::centre,
                  size);

        const bool troubled = !hud_.overlay.status.empty();
        pen_.text({hud_.centre().x, top + Pen::line_height * size},
                  pen_.fitted(troubled ? hud_.overlay.status : subtitle_of(hud_), panel_.width - 8),
                  troubled ? ink::notice : ink::label, Align::centre);
    }

    void draw_footer() const {
        std::size_t pilots = 0;
        for (const Table& table : tables_) pilots += table.order.size();
        std::string text = fmt::format("{} {}", pilots, pilots == 1 ? "pilot" : "pilots");
        if (pages_ > 1) text += fmt::format(" · page {} of {}", page_ + 1, pages_);
        pen_.text({hud_.centre().x, panel_.bottom() - row_height_ - 1}, text, ink::label, Align::centre);
    }

    struct Cells {
        std::string points, kills, deaths, ping, ship;
    };

    // From the right, as many as there is room for. Returns where the name must end.
    int draw_cells(Rect row, const Cells& cells, PaletteIndex colour, PaletteIndex minor_colour) const {
        int x = row.right() - 1;
        const auto cell = [&](const std::string& text, int width, PaletteIndex ink) {
            pen_.text({x, row.y}, pen_.fitted(text, width - 2), ink, Align::right);
            x -= width;
        };
        const bool is_narrow = row.width < 220;
        if (!is_narrow) cell(cells.ping, 5 * digit, minor_colour);
        cell(cells.deaths, (is_narrow ? 3 : 4) * digit + 3, minor_colour);
        if (!is_narrow) cell(cells.kills, 4 * digit + 3, minor_colour);
        cell(cells.points, (is_narrow ? 4 : 5) * digit + 3, colour);
        if (row.width >= 340) cell(cells.ship, 64, minor_colour);
        return x;
    }

    void draw_table(const Table& table, Rect area) const {
        const Rect head{area.x, area.y - row_height_ - 2, area.width, row_height_};
        pen_.fill({area.x, area.y - 3, area.width, 1}, table.team == Team::none ? ink::rule : ink::of(table.team));
        draw_cells(head, {"PTS", "K", "D", "PING", "SHIP"}, ink::label, ink::label);
        if (table.team == Team::none) {
            pen_.text({head.x + rank_width_ + 5, head.y}, "PILOT", ink::label);
        } else {
            const std::int32_t points = hud_.sight.round.team_points.at(side_of(table.team));
            pen_.emblem({head.x + 4, head.y + 4}, 3, table.team, ink::of(table.team));
            pen_.text({head.x + 11, head.y}, fmt::format("{} {}", team_name(table.team), points), ink::of(table.team));
        }
        for (int row = 0; row < rows_; ++row) {
            const auto place = static_cast<std::size_t>(page_ * rows_ + row);
            if (place < table.order.size()) {
                draw_row({area.x, area.y + row * row_height_, area.width, row_height_}, place, *table.order[place]);
            }
        }
    }

    void draw_row(Rect row, std::size_t place, const RosterEntry& entry) const {
        if (&entry == own_)
            pen_.fill(row, palette_index(entry.team == Team::none ? Ramp::steel : team_ramp(entry.team), 3));
        row.y += (row_height_ - Pen::line_height + 1) / 2;
        const PaletteIndex colour = &entry == own_             ? ink::white
                                    : entry.seat == Seat::away ? palette_index(Ramp::grey, 8)
                                                               : ink::text;
        const Cells cells{std::to_string(entry.score.points), std::to_string(entry.score.kills),
                          std::to_string(entry.score.deaths),
                          entry.seat == Seat::ai     ? "AI"
                          : entry.seat == Seat::away ? "away"
                                                     : std::to_string(entry.ping_ms),
                          hud_.content().has(entry.ship_class) ? hud_.content()[entry.ship_class].title : ""};
        const int end = draw_cells(row, cells, colour, &entry == own_ ? ink::text : ink::label);

        int x = row.x + rank_width_ + 1;
        pen_.text({x, row.y}, std::to_string(place + 1), ink::label, Align::right);
        x += 4;
        if (hud_.sight.round.phase == Phase::warm_up && entry.ready) x = pen_.text({x, row.y}, "✓ ", ink::aim);
        pen_.text({x, row.y}, pen_.fitted(entry.name, end - x), colour);
    }

    const Hud& hud_;
    const Pen& pen_;
    const RosterEntry* own_;
    int row_height_;
    int head_height_;
    std::vector<Table> tables_;
    Rect panel_;
    int rows_ = 0;
    int pages_ = 0;
    int page_ = 0;
    int rank_width_ = 0;
};

}  // namespace

void draw_scoreboard(const Hud& hud) {
    if (is_too_soon(hud)) {
        draw_banner(hud);
    } else {
        Scoreboard(hud).draw();
    }
}

}  // namespace farplane
