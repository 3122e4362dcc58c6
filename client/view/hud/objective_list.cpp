#include <algorithm>
#include <vector>

#include "client/view/hud/marker_shapes.hpp"
#include "client/view/hud/text_column.hpp"
#include "shared/sight/objectives.hpp"

// The top left corner: a line for each objective that has a text, and under those the radio.

namespace farplane::view {
namespace {

constexpr struct ObjectiveListStyle {
    Fraction width{3, 10};  // of the HUD's
    int widest = 240;
    PerLayout most_objectives{6, 3};
    int box_size = 5;
    int box_drop = 3;
    int indent = 9;
    render::Size bar{60, 2};

    int radio_gap = 4;
    PerLayout most_radio_lines{3, 1};
    Ticks radio_time = std::chrono::seconds(4);
    Ticks radio_time_per_byte{3};
    render::PaletteIndex speaker_colour = render::palette_index(mesh::Ramp::cyan, 13);
} objective_list_style;

class ObjectiveList {
public:
    explicit ObjectiveList(const Hud& hud)
        : hud_(hud),
          width_(std::min(objective_list_style.width.of(hud.area.width), objective_list_style.widest)),
          column_(hud, {hud.area.x, hud.area.y}, render::Align::left) {
        column_.end_at(hud.instruments_top());
    }

    // Its box is filled once it is closed, and while the ship is inside its area. The pilot's own order is in white.
    void add(const sim::Objective& objective) {
        const ObjectiveListStyle& style = objective_list_style;
        const bool is_open = objective.state == sim::ObjectiveState::open;
        const render::PaletteIndex closed_colour = objective.state == sim::ObjectiveState::done ? ink::aim : ink::alarm;
        const render::PaletteIndex colour = is_open ? objective_colour(hud_, objective) : closed_colour;
        render::PaletteIndex text_colour = is_open ? colour : ink::label;
        if (&objective == sight::own_order(hud_.sight)) text_colour = ink::white;

        const std::string text = is_inside(objective) ? objective.text + " · inside" : objective.text;
        const std::vector<std::string> rows = hud_.canvas.wrapped(text, width_ - style.indent);
        for (const std::string& words : rows) {
            const std::optional<render::Rect> row = column_.add({TextRun{words, text_colour}}, 1, style.indent);
            if (!row || &words != &rows.front()) continue;
            const render::Rect box{row->x + TextColumn::side_padding, row->y + style.box_drop, style.box_size,
                                   style.box_size};
            hud_.canvas.outline(box, colour);
            if (!is_open || is_inside(objective)) hud_.canvas.fill(box, colour);
        }
        if (is_open && objective.progress) add_progress(objective);
    }

    void add(const sim::RadioLine& line) {
        column_.skip(objective_list_style.radio_gap);
        column_.add_paragraph(line.speaker, objective_list_style.speaker_colour, width_);
        column_.add_paragraph(line.text, ink::white, width_);
    }

private:
    [[nodiscard]] bool is_inside(const sim::Objective& objective) const {
        const std::optional<sight::Goal> goal = sight::goal_of(hud_.sight, objective);
        return hud_.is_flying() && goal && objective.radius > 0_fx &&
               within(range_origin(hud_), goal->position, objective.radius);
    }

    void add_progress(const sim::Objective& objective) {
        const auto [width, height] = objective_list_style.bar;
        const int indent = TextColumn::side_padding + objective_list_style.indent;
        const std::optional<render::Rect> row = column_.take({indent + width, height + 2});
        if (!row) return;
        hud_.canvas.bar({row->x + indent, row->y + 1, width, height},
                        Fixed::ratio(*objective.progress, sim::full_progress), hud_.insignia(objective.holder).ramp());
    }

    const Hud& hud_;
    int width_;
    TextColumn column_;
};

// A spectator reads both teams' lists. Where there are too many, the order and those that are open come first.
std::vector<const sim::Objective*> listed_objectives(const Hud& hud) {
    std::vector<const sim::Objective*> listed;
    for (const sim::Objective& objective : hud.sight.objectives) {
        const bool is_meant = hud.sight.own ? sight::is_own(hud.sight, objective) : !objective.by_order;
        if (is_meant && !objective.text.empty()) listed.push_back(&objective);
    }
    const auto most = static_cast<std::size_t>(hud.pick(objective_list_style.most_objectives));
    if (listed.size() <= most) return listed;
    std::ranges::stable_sort(listed, {}, [order = sight::own_order(hud.sight)](const sim::Objective* objective) {
        return std::pair(objective != order, objective->state != sim::ObjectiveState::open);
    });
    listed.resize(most);
    return listed;
}

// Oldest first. A longer line shows for longer.
std::vector<const sim::RadioLine*> fresh_radio_lines(const Hud& hud) {
    const ObjectiveListStyle& style = objective_list_style;
    std::vector<const sim::RadioLine*> fresh;
    for (const sim::RadioLine& line : hud.sight.radio) {
        const Ticks shown_for = style.radio_time + style.radio_time_per_byte * static_cast<int>(line.text.size());
        if (sight::is_own(hud.sight, line) && hud.sight.tick - line.tick < shown_for) fresh.push_back(&line);
    }
    const std::ptrdiff_t too_many = std::max<std::ptrdiff_t>(std::ssize(fresh) - hud.pick(style.most_radio_lines), 0);
    fresh.erase(fresh.begin(), fresh.begin() + too_many);
    return fresh;
}

}  // namespace

void draw_objective_list(const Hud& hud) {
    ObjectiveList list(hud);
    for (const sim::Objective* objective : listed_objectives(hud)) list.add(*objective);
    for (const sim::RadioLine* line : fresh_radio_lines(hud)) list.add(*line);
}

}  // namespace farplane::view
