#pragma once

#include <array>

#include "client/render/palette.hpp"
#include "shared/sight/contact.hpp"

namespace farplane {

// From 0 to 1.
[[nodiscard]] constexpr int shade_for(Fixed brightness) {
    return std::clamp((brightness * brightest_shade).round(), 0, brightest_shade);
}

[[nodiscard]] constexpr Ramp team_ramp(Team team) {
    return team == Team::red ? Ramp::red : team == Team::blue ? Ramp::blue : Ramp::fire;
}

// Of a ship's panels. Without teams, each pilot has one of several.
[[nodiscard]] constexpr Ramp livery(const Contact& contact) {
    constexpr std::array liveries{Ramp::blue, Ramp::red, Ramp::green, Ramp::fire, Ramp::violet, Ramp::yellow};
    return contact.team == Team::none ? liveries.at(index_of(contact.id) % liveries.size()) : team_ramp(contact.team);
}

// Of the engines and the wake of a ship in that livery.
[[nodiscard]] constexpr Ramp exhaust_of(Ramp livery) {
    return livery == Ramp::blue ? Ramp::cyan : livery == Ramp::red ? Ramp::fire : livery;
}

}  // namespace farplane
