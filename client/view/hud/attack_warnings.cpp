#include "client/view/hud/attack_warnings.hpp"

#include "shared/sight/objectives.hpp"

namespace farplane::view {
namespace {

constexpr struct AttackWarningStyle {
    std::chrono::seconds between_warnings{6};
    std::chrono::seconds forgotten_after{15};  // an attack that resumes sooner is still the same one
    Fixed near_order = 7000_fx;
} attack_warning_style;

bool concerns_pilot(const sight::Sight& sight, const sim::Objective& objective) {
    if (objective.holder != sight.own->status.team || !sight::is_own(sight, objective)) return false;
    const sim::Objective* const order = sight::own_order(sight);
    if (objective.urgent || !order) return true;
    const std::optional<sight::Goal> attacked = sight::goal_of(sight, objective);
    const std::optional<sight::Goal> ordered = sight::goal_of(sight, *order);
    return !attacked || !ordered || within(attacked->position, ordered->position, attack_warning_style.near_order);
}

}  // namespace

std::optional<std::string> AttackWarnings::update(const sight::Sight& sight, ViewTime now) {
    const AttackWarningStyle& style = attack_warning_style;
    if (!sight.own || sim::is_decided(sight.round.phase)) return std::nullopt;
    std::optional<std::string> warning;
    for (const sim::Objective& objective : sight.objectives) {
        if (!objective.under_attack || objective.label.empty() || !concerns_pilot(sight, objective)) continue;
        Attack& attack = attacks_[index_of(objective.id)];
        if (attack.label != objective.label || now - attack.last_seen >= style.forgotten_after) {
            if (now - last_warning_ < style.between_warnings) continue;
            warning = objective.label + " IS UNDER ATTACK";
            last_warning_ = now;
            attack.label = objective.label;
        }
        attack.last_seen = now;
    }
    return warning;
}

}  // namespace farplane::view
