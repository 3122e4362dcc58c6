#include "client/view/map_options.hpp"

#include <algorithm>

namespace farplane::view {

std::vector<SpawnOption> spawn_options(const sight::Sight& sight) {
    std::vector<SpawnOption> options;
    if (!sight.own) return options;
    for (const sim::Objective& objective : sight.objectives) {
        if (!objective.spawns || objective.holder != sight.own->status.team) continue;
        if (const std::optional<sight::Goal> goal = sight::goal_of(sight, objective))
            options.push_back({{.objective = objective.id}, goal->position});
    }

    const sim::Objective* const order = sight::own_order(sight);
    if (const std::optional<sight::Goal> goal = order ? sight::goal_of(sight, *order) : std::nullopt) {
        std::ranges::stable_sort(options, {}, [&](const SpawnOption& option) {
            return length_squared_raw(option.position - goal->position);
        });
    }

    for (const sight::WingMember& member : sight.wing.members) {
        const sight::Contact* const mate = sight::find_contact(sight, entity_of(member.id));
        if (mate && member.id != sight.own->id) options.push_back({{.mate = member.id}, mate->pose.position});
    }
    return options;
}

std::vector<sight::Goal> order_options(const sight::Sight& sight) {
    std::vector<sight::Goal> options;
    if (!sight.own || !sight.wing.is_led_by(sight.own->id)) return options;
    for (const sim::Objective& objective : sight.objectives) {
        if (!sim::may_be_ordered(objective, sight.own->status.team) || objective.label.empty()) continue;
        if (const std::optional<sight::Goal> goal = sight::goal_of(sight, objective)) options.push_back(*goal);
    }
    return options;
}

}  // namespace farplane::view
