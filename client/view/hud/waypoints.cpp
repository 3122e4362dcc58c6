#include <algorithm>
#include <utility>
#include <vector>

#include "client/view/hud/marker_shapes.hpp"
#include "client/view/hud/wording.hpp"
#include "shared/sight/objectives.hpp"
#include "shared/text/clean_text.hpp"

// Where the mode wants the pilot to go now: the markers of its objectives.

namespace farplane::view {
namespace {

// A pointer and a label. They go below the place, as a beacon may be carried by the target, whose name is above.
constexpr struct WaypointStyle {
    int gap = 6;
    PerLayout pointer_size{4, 3};
    PerLayout order_pointer_size{7, 5};
    PerLayout most_shown{6, 3};  // the nearest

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

// Such as "enemy generator". It says what a marker is on, when something nearer is in the way. It is empty
// where the label says that already.
std::string subject_of(const Hud& hud, const sight::Goal& goal) {
    if (!goal.contact || goal.contact->kind == sim::ContactKind::ship) return {};
    const std::string name = folded(name_of(hud.sight, goal.contact->id));
    if (folded(goal.objective->label).find(name) != std::string::npos) return {};
    return whose(hud.sight, goal.contact->team) + " " + name;
}

// Returns how far below the place it ends.
int draw_waypoint_pointer(const Hud& hud, MarkerPlace place, int size, render::PaletteIndex colour) {
    const int drop = place.radius + waypoint_style.gap;
    const render::Point tip = place.at + render::Point{0, drop};
    hud.canvas.triangle(tip - render::Point{0, 1}, tip + render::Point{-size - 1, size + 1},
                        tip + render::Point{size + 1, size + 1}, ink::black);
    hud.canvas.triangle(tip, tip + render::Point{1 - size, size}, tip + render::Point{size - 1, size}, colour);
    return drop + size + 1;
}

// A ship that is inside an area is not pointed to its middle.
void draw_waypoint(const Hud& hud, const sight::Goal& goal) {
    const WaypointStyle& style = waypoint_style;
    const sim::Objective& objective = *goal.objective;
    if (within(range_origin(hud), goal.position, objective.radius)) return;

    const bool is_order = &objective == sight::own_order(hud.sight);
    const Fixed range = distance(goal.position, range_origin(hud)) - objective.radius;
    Label label{.rank = is_order ? LabelRank::order : LabelRank::waypoint,
                .subject = index_of(objective.id),
                .text = objective.label + " " + range_text(range),
                .detail = subject_of(hud, goal),
                .colour = objective_colour(hud, objective),
                .side = Direction::down};
    const sight::Contact beacon_sized{.kind = sim::ContactKind::beacon, .pose = {goal.position, {}}};
    const auto place = marker_place(hud, beacon_sized);
    if (!place) return add_pointer(hud, goal.position, PointerRing::outer, std::move(label));

    if (objective.radius > 0_fx) draw_area_outline(hud, {goal.position, objective.radius}, label.colour);
    const int size = hud.pick(is_order ? style.order_pointer_size : style.pointer_size);
    label.anchor = place->at;
    label.clearance = draw_waypoint_pointer(hud, *place, size, label.colour);
    hud.labels.add(std::move(label));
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
    const render::PaletteIndex colour = hud.insignia(objective.holder).colour;
    return objective.urgent ? hud.blinking(colour) : colour;
}

// Of the things to destroy only the nearest is marked, and none while the pilot has one of them as the target.
void draw_waypoints(const Hud& hud) {
    const std::vector<sight::Goal> goals = marked_goals(hud);
    const auto is_to_destroy = [](const sight::Goal& goal) { return goal.objective->task == sim::Task::destroy; };
    bool has_one_to_destroy = std::ranges::any_of(goals, [&](const sight::Goal& goal) {
        return is_to_destroy(goal) && goal.contact && goal.contact == hud.target();
    });

    int shown = 0;
    for (const sight::Goal& goal : goals) {
        if (is_to_destroy(goal) && std::exchange(has_one_to_destroy, true)) continue;
        draw_waypoint(hud, goal);
        if (++shown == hud.pick(waypoint_style.most_shown)) return;
    }
}

}  // namespace farplane::view
