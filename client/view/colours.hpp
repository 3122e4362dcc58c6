#pragma once

#include <array>

#include "client/render/palette.hpp"
#include "shared/sight/contact.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::view {

// The shade of a ramp for a brightness from 0 to 1.
[[nodiscard]] constexpr int shade_for(Fixed brightness) {
    return std::clamp((brightness * render::brightest_shade).round(), 0, render::brightest_shade);
}

[[nodiscard]] constexpr mesh::Ramp team_ramp(Team team) {
    if (team == Team::red) return mesh::Ramp::red;
    if (team == Team::blue) return mesh::Ramp::blue;
    return mesh::Ramp::fire;
}

// The colour of a ship's team panels. Without teams, each pilot has one of several.
[[nodiscard]] constexpr mesh::Ramp livery(const sight::Contact& contact) {
    constexpr std::array liveries{mesh::Ramp::blue, mesh::Ramp::red,    mesh::Ramp::green,
                                  mesh::Ramp::fire, mesh::Ramp::violet, mesh::Ramp::yellow};
    if (contact.kind == sim::ContactKind::vessel && contact.team == Team::none) return mesh::Ramp::yellow;
    return contact.team == Team::none ? liveries.at(index_of(contact.id) % liveries.size()) : team_ramp(contact.team);
}

// The colour of the engines and the trail of a ship in that livery.
[[nodiscard]] constexpr mesh::Ramp exhaust_of(mesh::Ramp livery) {
    if (livery == mesh::Ramp::blue) return mesh::Ramp::cyan;
    if (livery == mesh::Ramp::red) return mesh::Ramp::fire;
    return livery;
}

[[nodiscard]] constexpr mesh::Ramp pickup_ramp(sim::PickupKind kind) {
    return kind == sim::PickupKind::repair ? mesh::Ramp::green : mesh::Ramp::yellow;
}

}  // namespace farplane::view
