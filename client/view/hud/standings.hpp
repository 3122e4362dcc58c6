#pragma once

#include <algorithm>
#include <vector>

#include "shared/sight/roster.hpp"

namespace farplane::view {

// More points, then more kills, then fewer deaths.
[[nodiscard]] constexpr bool outscores(const sim::Score& a, const sim::Score& b) {
    if (a.points != b.points) return a.points > b.points;
    if (a.kills != b.kills) return a.kills > b.kills;
    return a.deaths < b.deaths;
}

// Everyone seated in one team, best first. Equal scores keep the order of their seats.
[[nodiscard]] inline std::vector<const sight::RosterEntry*> standings(const sight::Roster* roster, Team team) {
    std::vector<const sight::RosterEntry*> order;
    if (!roster) return order;
    for (const sight::RosterEntry& entry : *roster) {
        if (entry.seat != sight::SeatState::empty && entry.team == team) order.push_back(&entry);
    }
    std::ranges::stable_sort(order, outscores, &sight::RosterEntry::score);
    return order;
}

}  // namespace farplane::view
