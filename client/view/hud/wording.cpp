#include "client/view/hud/wording.hpp"

#include <fmt/core.h>

#include <array>

namespace farplane {

const RosterEntry* pilot_of(const Sight& sight, EntityId id) {
    if (!sight.roster || index_of(id) >= sight.roster->size()) return nullptr;
    const RosterEntry& entry = (*sight.roster)[index_of(id)];
    return entry.seat == Seat::empty ? nullptr : &entry;
}

std::string name_of(const Sight& sight, EntityId id) {
    if (const RosterEntry* const pilot = pilot_of(sight, id)) return pilot->name;
    if (ship_of(id)) return "Pilot";

    // Nothing else that does damage can be out of sight.
    const Contact* const contact = find_contact(sight, id);
    return std::string(kind_name(contact ? contact->kind : ContactKind::turret));
}

std::string_view kind_name(ContactKind kind) {
    constexpr std::array<std::string_view, 8> names{"Ship",   "Missile",   "Flare", "Pickup",
                                                    "Turret", "Generator", "Core",  "Beacon"};
    static_assert(names.size() == index_of(ContactKind::last) + 1);
    return names.at(index_of(kind));
}

std::string_view team_name(Team team) { return team == Team::red ? "Red" : team == Team::blue ? "Blue" : ""; }

std::string range_text(Fixed range) {
    const int units = range.floor();
    return units < 1000 ? std::to_string(units / 10 * 10) : fmt::format("{}.{}k", units / 1000, units / 100 % 10);
}

std::string clock_text(Ticks time) {
    const auto whole = std::chrono::ceil<std::chrono::seconds>(std::max(time, Ticks{})).count();
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

std::string ordinal(int place) {
    const int last = place / 10 % 10 == 1 ? 0 : place % 10;
    return fmt::format("{}{}", place, last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
}

}  // namespace farplane
