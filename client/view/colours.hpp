#pragma once

#include <array>

#include "client/render/palette.hpp"
#include "shared/sight/contact.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane {

// The shade of a ramp for a brightness from 0 to 1.
[[nodiscard]] constexpr int shade_for(Fixed brightness) {
    return std::clamp((brightness * brightest_shade).round(), 0, brightest_shade);
}

[[nodiscard]] constexpr Ramp team_ramp(Team team) {
    if (team == Team::red) return Ramp::red;
    if (team == Team::blue) return Ramp::blue;
    return Ramp::fire;
}

// The colour of a ship's team panels. Without teams, each pilot has one of several.
[[nodiscard]] constexpr Ramp livery(const Contact& contact) {
    constexpr std::array liveries{Ramp::blue, Ramp::red, Ramp::green, Ramp::fire, Ramp::violet, Ramp::yellow};
    return contact.team == Team::none ? liveries.at(index_of(contact.id) % liveries.size()) : team_ramp(contact.team);
}

// The colour of the engines and the trail of a ship in that livery.
[[nodiscard]] constexpr Ramp exhaust_of(Ramp livery) {
    if (livery == Ramp::blue) return Ramp::cyan;
    if (livery == Ramp::red) return Ramp::fire;
    return livery;
}

[[nodiscard]] constexpr Ramp pickup_ramp(PickupKind kind) {
    return kind == PickupKind::repair ? Ramp::green : Ramp::yellow;
}

}  // namespace farplane
