#include "server/host/play_log.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/settings/keywords.hpp"
#include "shared/sim/world.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::host {

void PlayLog::on_join(const match::ClientInfo& person, bool /*resumed*/) {
    if (!person.ship) return;
    if (index_of(*person.ship) >= keys_.size()) keys_.resize(index_of(*person.ship) + 1);
    keys_[index_of(*person.ship)] = net::to_string(person.key);
}

void PlayLog::on_tick(const sight::Sight& sight) {
    if (sight.round.phase == sim::Phase::warm_up) return;
    for (const sim::Event& event : sight.events) {
        switch (event.kind) {
        case sim::EventKind::kill: log_kill(event); break;
        case sim::EventKind::beacon_taken: log_objective(event, "taken"); break;
        case sim::EventKind::beacon_dropped: log_objective(event, "dropped"); break;
        case sim::EventKind::beacon_returned: log_objective(event, "returned"); break;
        case sim::EventKind::beacon_captured: log_objective(event, "captured"); break;
        case sim::EventKind::objective_destroyed: log_objective(event, "destroyed"); break;
        default: break;
        }
    }
    log_settled_objectives(sight.objectives);
}

void PlayLog::log_settled_objectives(std::span<const sim::Objective> objectives) {
    std::vector<sim::ObjectiveId> settled;
    for (const sim::Objective& objective : objectives) {
        if (objective.state == sim::ObjectiveState::open) continue;
        settled.push_back(objective.id);
        if (std::ranges::binary_search(settled_, objective.id)) continue;
        log_.detail("objective", {{"objective", objective.text.empty() ? objective.label : objective.text},
                                  {"what", objective.state == sim::ObjectiveState::done ? "done" : "failed"},
                                  {"name", ""},
                                  {"key", ""},
                                  {"team", settings::keyword_of(objective.team)}});
    }
    settled_ = std::move(settled);
}

PlayLog::Pilot PlayLog::pilot_of(EntityId id) const {
    const std::size_t seat = index_of(id);
    if (!sim::ship_of(id) || seat >= match_.roster().size()) return {};
    const sight::RosterEntry& entry = match_.roster()[seat];
    const bool is_person = entry.seat == sight::SeatState::human || entry.seat == sight::SeatState::away;
    return {.name = entry.name,
            .key = is_person && seat < keys_.size() ? std::string_view(keys_[seat]) : "",
            .team = settings::keyword_of(entry.team)};
}

void PlayLog::log_kill(const sim::Event& kill) const {
    const Pilot killer = pilot_of(kill.actor);
    const Pilot victim = pilot_of(kill.subject);
    const sim::Content& content = *match_.rules().content;
    log_.detail("kill", {{"killer", killer.name},
                         {"killer_key", killer.key},
                         {"killer_team", killer.team},
                         {"victim", victim.name},
                         {"victim_key", victim.key},
                         {"victim_team", victim.team},
                         {"cause", kill.by_weapon ? std::string_view(content[kill.weapon].name) : "collision"}});
}

void PlayLog::log_objective(const sim::Event& event, std::string_view what) const {
    const sim::WorldObject& object = match_.world().object(event.subject);
    const std::string kind = folded(sim::traits_of(object.kind).title);
    const std::string objective =
        object.team == Team::none ? kind : fmt::format("{} {}", settings::keyword_of(object.team), kind);
    const Pilot pilot = pilot_of(event.actor);
    log_.detail(
        "objective",
        {{"objective", objective}, {"what", what}, {"name", pilot.name}, {"key", pilot.key}, {"team", pilot.team}});
}

}  // namespace farplane::host
