#include <algorithm>
#include <vector>

#include "client/view/hud/marker_shapes.hpp"
#include "client/view/hud/text_column.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/sight/objectives.hpp"

// The top left corner: a line for each objective that has a text.

namespace farplane::view {
namespace {

constexpr struct ObjectiveListStyle {
    Fraction width{3, 10};            // of the HUD's
    Fraction width_in_mission{3, 4};  // which has no score at the top
    int widest = 240;
    PerLayout most_objectives{6, 3};
    int box_size = 5;
    int box_drop = 3;
    int indent = 9;
    render::Size bar{60, 2};
} objective_list_style;

int list_width(const Hud& hud) {
    const ObjectiveListStyle& style = objective_list_style;
    const Fraction share = hud.sight.rules->mission() ? style.width_in_mission : style.width;
    return std::min(share.of(hud.area.width), style.widest);
}

class ObjectiveList {
public:
    explicit ObjectiveList(const Hud& hud)
        : hud_(hud), width_(list_width(hud)), column_(hud, {hud.area.x, hud.area.y}, render::Align::left) {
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
        if (objective.optional) text_colour = ink::label;

        const std::string text = (objective.optional ? "Optional: " : "") + hud_.with_controls(objective.text) +
                                 (is_inside(objective) ? " · inside" : "");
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

    void add_prompt(std::string_view text) { column_.add_instruction(text, ink::label, width_); }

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

// A mission's goals go first, then those that are optional, and then the bars that only show how our own things fare.
int rank_in_mission(const sim::Objective& objective) {
    const bool is_gauge = objective.holder == sim::peoples_team && objective.progress && objective.label.empty();
    if (is_gauge) return 2;
    return objective.optional ? 1 : 0;
}

// A text may say "ours" and "theirs", so a spectator reads the list of the team that the camera is on. In a mission,
// or with the camera on no ship, they read every team's.
bool is_meant_for_spectator(const Hud& hud, const sim::Objective& objective) {
    const sight::RosterEntry* const pilot = pilot_of(hud.sight, hud.camera.subject);
    if (pilot == nullptr || hud.sight.rules->mission() != nullptr) return !objective.by_order;
    return sim::is_meant_for(objective, pilot->team, sim::ObjectiveId::none);
}

// Where there are too many, the order and those that are open come first.
std::vector<const sim::Objective*> listed_objectives(const Hud& hud) {
    std::vector<const sim::Objective*> listed;
    for (const sim::Objective& objective : hud.sight.objectives) {
        const bool is_meant =
            hud.sight.own ? sight::is_own(hud.sight, objective) : is_meant_for_spectator(hud, objective);
        if (is_meant && !objective.text.empty()) listed.push_back(&objective);
    }
    const auto most = static_cast<std::size_t>(hud.pick(objective_list_style.most_objectives));
    std::ranges::stable_sort(listed, {}, [&](const sim::Objective* objective) {
        return hud.sight.rules->mission() ? rank_in_mission(*objective) : int{objective->optional};
    });
    if (listed.size() <= most) return listed;
    std::ranges::stable_sort(listed, {}, [order = sight::own_order(hud.sight)](const sim::Objective* objective) {
        return std::pair(objective != order, objective->state != sim::ObjectiveState::open);
    });
    listed.resize(most);
    return listed;
}

}  // namespace

void draw_objective_list(const Hud& hud) {
    ObjectiveList list(hud);
    for (const sim::Objective* objective : listed_objectives(hud)) list.add(*objective);
    list.add_prompt(hud.overlay.skip_prompt);
}

}  // namespace farplane::view
