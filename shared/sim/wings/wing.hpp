#pragma once

#include <array>
#include <set>
#include <vector>

#include "shared/sim/wings/call.hpp"

namespace farplane::sim {

// Up to wing_size ships of one team that fly together. A *filler* is an AI that is there to make up the numbers: it
// gives up its place to a person, or to a ship of the mode's script.
struct Wing {
    std::vector<ShipId> members;  // present or parked, longest serving first
    std::size_t fillers = 0;      // among those
    ShipId leader{};              // the first person in play, or else the first member; nothing if it is empty
    bool led_by_person = false;
    ObjectiveId commanders_order = ObjectiveId::none;
    ObjectiveId leaders_order = ObjectiveId::none;
    std::vector<Call> calls;  // each member's latest, oldest first

    [[nodiscard]] bool is_overruled() const { return leaders_order != ObjectiveId::none; }
    [[nodiscard]] ObjectiveId order() const { return is_overruled() ? leaders_order : commanders_order; }
    [[nodiscard]] bool has_room_for_person() const { return members.size() - fillers < wing_size; }
};

// One team's wings by the room that they have, so that finding a place takes no search.
struct Vacancies {
    std::set<WingId> empty;
    std::set<WingId> short_handed;    // neither empty nor full
    std::set<WingId> fillers_only;    // and not empty
    std::set<WingId> open_to_people;  // with someone who is no filler, and room for another
};

struct WingTable {
    std::vector<Wing> all;               // by WingId, up to the highest that was ever used
    std::array<Vacancies, 2> vacancies;  // by side_of(team)
};

}  // namespace farplane::sim
