#include <algorithm>
#include <vector>

#include "client/view/colours.hpp"
#include "client/view/hud/marker_shapes.hpp"
#include "shared/sight/objectives.hpp"

// The top left corner: a line for each objective that has a text, and under those the radio.

namespace farplane::view {
namespace {

constexpr struct ObjectiveListStyle {
    PerLayout top{0, 24};  // in the compact layout, under the round's status
    PerLayout top_with_graphs{92, 62};
    Fraction width{3, 10};  // of the HUD's
    int widest = 240;
    int padding = 2;
    PerLayout most_objectives{6, 3};
    int box_size = 5;
    int box_drop = 2;
    int indent = 9;
    int bar_height = 2;
    int bar_width = 60;

    int radio_gap = 4;
    PerLayout most_radio_lines{3, 1};
    Ticks radio_time = std::chrono::seconds(4);
    Ticks radio_time_per_byte{3};
    render::PaletteIndex speaker_colour = render::palette_index(mesh::Ramp::cyan, 13);
} objective_list_style;

class CornerColumn {
public:
    explicit CornerColumn(const Hud& hud)
        : hud_(hud),
          width_(std::min(objective_list_style.width.of(hud.area.width), objective_list_style.widest)),
          y_(hud.area.y +
             hud.pick(hud.overlay.graph.empty() ? objective_list_style.top : objective_list_style.top_with_graphs)) {}

    // Its box is filled once it is closed, and while the ship is inside its area.
    void add(const sim::Objective& objective) {
        const ObjectiveListStyle& style = objective_list_style;
        const render::Rect box{hud_.area.x + style.padding, y_ + style.box_drop, style.box_size, style.box_size};
        const bool is_open = objective.state == sim::ObjectiveState::open;
        const render::PaletteIndex closed_colour = objective.state == sim::ObjectiveState::done ? ink::aim : ink::alarm;
        const render::PaletteIndex colour = is_open ? objective_colour(hud_, objective) : closed_colour;

        add_paragraph(is_inside(objective) ? objective.text + " · inside" : objective.text, style.indent,
                      is_open ? colour : ink::label);
        hud_.canvas.outline(box, colour);
        if (!is_open || is_inside(objective)) hud_.canvas.fill(box, colour);
        if (!is_open || !objective.progress) return;

        const render::Rect bar{hud_.area.x + style.padding + style.indent, y_, style.bar_width, style.bar_height};
        const mesh::Ramp ramp = objective.holder == Team::none ? mesh::Ramp::yellow : team_ramp(objective.holder);
        hud_.canvas.bar(bar, Fixed::ratio(*objective.progress, sim::full_progress), ramp);
        y_ += style.bar_height + style.padding;
    }

    void add(const sim::RadioLine& line) {
        y_ += objective_list_style.radio_gap;
        if (!line.speaker.empty()) add_paragraph(line.speaker, 0, objective_list_style.speaker_colour);
        add_paragraph(line.text, 0, ink::white);
    }

private:
    [[nodiscard]] bool is_inside(const sim::Objective& objective) const {
        const std::optional<sight::Goal> goal = sight::goal_of(hud_.sight, objective);
        return hud_.is_flying() && goal && objective.radius > 0_fx &&
               within(range_origin(hud_), goal->position, objective.radius);
    }

    void add_paragraph(std::string_view text, int indent, render::PaletteIndex colour) {
        const int padding = objective_list_style.padding;
        for (const std::string& row : hud_.canvas.wrapped(text, width_ - indent)) {
            hud_.canvas.darken({hud_.area.x, y_ - 1, indent + hud_.canvas.width(row) + 2 * padding, text_row_pitch});
            hud_.canvas.text({hud_.area.x + padding + indent, y_}, row, colour);
            y_ += text_row_pitch;
        }
    }

    const Hud& hud_;
    int width_;
    int y_;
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
    CornerColumn column(hud);
    for (const sim::Objective* objective : listed_objectives(hud)) column.add(*objective);
    for (const sim::RadioLine* line : fresh_radio_lines(hud)) column.add(*line);
}

}  // namespace farplane::view
