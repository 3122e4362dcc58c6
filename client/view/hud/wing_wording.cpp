#include "client/view/hud/wing_wording.hpp"

#include <fmt/format.h>

#include "client/view/hud/wording.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::view {
namespace {

std::string_view verb_for(sim::Task task) {
    switch (task) {
    case sim::Task::hold: return "Hold";
    case sim::Task::take: return "Take";
    case sim::Task::escort: return "Escort";
    case sim::Task::destroy: return "Destroy";
    case sim::Task::defend: return "Defend";
    case sim::Task::recover: return "Recover";
    case sim::Task::reach:
    case sim::Task::none: break;
    }
    return "Reach";
}

}  // namespace

CallWords words_for(sim::CallKind kind) {
    switch (kind) {
    case sim::CallKind::mark: return {"Mark", "MARK"};
    case sim::CallKind::attack: return {"Attack my target", "ATTACK"};
    case sim::CallKind::cover: return {"Cover me", "COVER"};
    case sim::CallKind::form_up: return {"Form up", "FORM UP"};
    case sim::CallKind::repair: return {"Need repair", "REPAIR"};
    case sim::CallKind::order: return {"New order", "ORDER"};
    case sim::CallKind::roger: return {"Roger", "ROGER"};
    case sim::CallKind::unable: break;
    }
    return {"Unable", "UNABLE"};
}

// A label may be a place's name, or only the verb, or both.
std::string order_text(const sight::Sight& sight, const sim::Objective& objective) {
    if (!objective.text.empty()) return objective.text;
    const std::string_view verb = verb_for(objective.task);
    const bool label_has_verb = folded(objective.label).starts_with(folded(verb));
    if (label_has_verb && objective.label.size() > verb.size()) return objective.label;
    if (!label_has_verb && !objective.label.empty()) return fmt::format("{} {}", verb, objective.label);
    if (objective.entity == EntityId::none) return fmt::format("{} position", verb);

    const std::string name = name_of(sight, objective.entity);
    return fmt::format("{} {}", verb, ship_of(objective.entity) ? name : folded(name));
}

}  // namespace farplane::view
