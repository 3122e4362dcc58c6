#include <algorithm>
#include <utility>
#include <vector>

#include "client/view/hud/marker_shapes.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/sight/objectives.hpp"

// Where the mode wants the pilot to go now: the markers of its objectives.

namespace farplane::view {
namespace {

// A pointer and a label. They go below the place, as a beacon may be carried by the target, whose name is above.
constexpr struct WaypointStyle {
    int gap = 6;
    int pointer_half_width = 3;
    int pointer_height = 4;
    int label_drop = 6;
    std::size_t most_shown = 6;  // the nearest

    // An area's outline is a dashed circle, until it would be larger than this share of the frame's height.
    Fraction largest_outline{3, 4};
    int outline_dashes = 24;
    Fixed dash_degrees = 7_fx;
} waypoint_style;

void draw_area_outline(const Hud& hud, const Sphere& area, render::PaletteIndex colour) {
    const WaypointStyle& style = waypoint_style;
    const auto place = hud.viewport.project(area.centre);
    if (!place) return;
    const int radius = hud.canvas.dots(*place, area.radius);
    if (radius > style.largest_outline.of(hud.height())) return;
    for (int dash = 0; dash < style.outline_dashes; ++dash) {
        const Angle from = Angle::from_degrees(360_fx * dash / style.outline_dashes);
        hud.canvas.arc(hud.canvas.dot_at(*place), radius, from, style.dash_degrees, colour);
    }
}

// A ship that is inside an area is not pointed to its middle.
void draw_waypoint(const Hud& hud, const sight::Goal& goal) {
    const WaypointStyle& style = waypoint_style;
    const sim::Objective& objective = *goal.objective;
    const render::PaletteIndex colour = objective_colour(hud, objective);
    if (within(range_origin(hud), goal.position, objective.radius)) return;

    const sight::Contact beacon_sized{.kind = sim::ContactKind::beacon, .pose = {goal.position, {}}};
    const auto place = marker_place(hud, beacon_sized);
    if (!place) {
        draw_off_screen_arrow(hud, goal.position, colour, objective.label);
        return;
    }
    if (objective.radius > 0_fx) draw_area_outline(hud, {goal.position, objective.radius}, colour);
    const render::Point tip = place->at + render::Point{0, diamond_reach(place->radius) + style.gap};
    hud.canvas.triangle(tip, tip + render::Point{-style.pointer_half_width, style.pointer_height},
                        tip + render::Point{style.pointer_half_width, style.pointer_height}, colour);
    const Fixed range = distance(goal.position, range_origin(hud)) - objective.radius;
    draw_marker_label(hud, tip + render::Point{0, style.label_drop}, objective.label + " " + range_text(range), colour);
}

// Nearest first. A ship with an order sees that, and of the rest only what is urgent.
std::vector<sight::Goal> marked_goals(const Hud& hud) {
    const sim::Objective* const order = sight::own_order(hud.sight);
    std::vector<sight::Goal> goals;
    for (const sim::Objective& objective : hud.sight.objectives) {
        if (objective.label.empty() || !sight::is_own(hud.sight, objective) || hud.is_own(objective.entity)) continue;
        if (order && &objective != order && !objective.urgent) continue;
        if (const std::optional<sight::Goal> goal = sight::goal_of(hud.sight, objective)) goals.push_back(*goal);
    }
    std::ranges::stable_sort(goals, {}, [&](const sight::Goal& goal) {
        return std::pair(goal.objective != order, length_squared_raw(goal.position - range_origin(hud)));
    });
    return goals;
}

}  // namespace

render::PaletteIndex objective_colour(const Hud& hud, const sim::Objective& objective) {
    const render::PaletteIndex colour = objective.holder == Team::none ? ink::notice : ink::of(objective.holder);
    return objective.urgent ? hud.blinking(colour) : colour;
}

// Of the things to destroy only the nearest is marked, and none while the pilot has one of them as the target.
void draw_waypoints(const Hud& hud) {
    const std::vector<sight::Goal> goals = marked_goals(hud);
    const auto is_to_destroy = [](const sight::Goal& goal) { return goal.objective->task == sim::Task::destroy; };
    bool has_one_to_destroy = std::ranges::any_of(goals, [&](const sight::Goal& goal) {
        return is_to_destroy(goal) && goal.contact && goal.contact == hud.target();
    });

    std::size_t shown = 0;
    for (const sight::Goal& goal : goals) {
        if (is_to_destroy(goal) && std::exchange(has_one_to_destroy, true)) continue;
        draw_waypoint(hud, goal);
        if (++shown == waypoint_style.most_shown) return;
    }
}

}  // namespace farplane::view
