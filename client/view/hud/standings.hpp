#pragma once

#include <algorithm>
#include <vector>

#include "shared/sight/roster.hpp"

namespace farplane {

// More points, then more kills, then fewer deaths.
[[nodiscard]] constexpr bool outscores(const Score& a, const Score& b) {
    if (a.points != b.points) return a.points > b.points;
    if (a.kills != b.kills) return a.kills > b.kills;
    return a.deaths < b.deaths;
}

// Everyone seated in one team, best first. Equal scores keep the order of their seats.
[[nodiscard]] inline std::vector<const RosterEntry*> standings(const Roster* roster, Team team) {
    std::vector<const RosterEntry*> order;
    if (!roster) return order;
    for (const RosterEntry& entry : *roster) {
        if (entry.seat != SeatState::empty && entry.team == team) order.push_back(&entry);
    }
    std::ranges::stable_sort(order, outscores, &RosterEntry::score);
    return order;
}

}  // namespace farplane
