#include "client/view/hud/wording.hpp"

#include <fmt/format.h>

namespace farplane::view {

const sight::RosterEntry* pilot_of(const sight::Sight& sight, EntityId id) {
    if (!sight.roster || index_of(id) >= sight.roster->size()) return nullptr;
    const sight::RosterEntry& entry = (*sight.roster)[index_of(id)];
    return entry.seat == sight::SeatState::empty ? nullptr : &entry;
}

std::string name_of(const sight::Sight& sight, EntityId id) {
    if (const sight::RosterEntry* const pilot = pilot_of(sight, id)) return pilot->name;
    if (ship_of(id)) return "Pilot";

    // Nothing else that does damage can be out of sight.
    const sight::Contact* const contact = sight::find_contact(sight, id);
    return std::string(sim::traits_of(contact ? contact->kind : sim::ContactKind::turret).title);
}

std::string_view team_name(Team team) {
    switch (team) {
    case Team::red: return "Red";
    case Team::blue: return "Blue";
    case Team::none: break;
    }
    return "";
}

std::string range_text(Fixed range) {
    const int units = range.floor();
    if (units < 1000) return std::to_string(units - units % 10);
    const int hundreds = units / 100;
    return fmt::format("{}.{}k", hundreds / 10, hundreds % 10);
}

std::string clock_text(Ticks time) {
    const auto whole = std::chrono::ceil<std::chrono::seconds>(std::max(time, Ticks{})).count();
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string ordinal(int place) {
    const bool is_teen = place % 100 / 10 == 1;
    switch (is_teen ? 0 : place % 10) {
    case 1: return fmt::format("{}st", place);
    case 2: return fmt::format("{}nd", place);
    case 3: return fmt::format("{}rd", place);
    default: return fmt::format("{}th", place);
    }
}

}  // namespace farplane::view
