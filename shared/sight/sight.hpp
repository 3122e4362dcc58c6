#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "shared/sight/contact.hpp"
#include "shared/sight/roster.hpp"
#include "shared/sight/wing_status.hpp"
#include "shared/sim/event.hpp"
#include "shared/sim/input.hpp"
#include "shared/sim/modes/objective.hpp"
#include "shared/sim/round/round.hpp"
#include "shared/sim/ship.hpp"
#include "shared/sim/wings/call.hpp"

namespace farplane::sim {
struct Rules;
}  // namespace farplane::sim

namespace farplane::sight {

struct OwnShip {
    ShipId id{};
    sim::Flight flight;  // after the newest input
    sim::ShipStatus status;
    sim::Input input;  // the newest
    Pose pose;         // to draw: between ticks, with corrections smoothed away
};

// How much a Sight is to hold. `focus` is the own target, attacker and incoming missile, and costs almost nothing.
// `surroundings` adds the nearest few dozen ships, the objectives, and the turrets and pickups close by.
enum class Scope : std::uint8_t { focus, surroundings, everything };

// What one ship or camera sees at one moment. The server, a session and a replay each produce it, and the AI and the
// view read nothing else. The pointers and spans are borrowed until its producer is next stepped.
struct Sight {
    const sim::Rules* rules = nullptr;
    const Roster* roster = nullptr;
    Tick tick;  // the contacts are as of this tick and fraction
    Fixed tick_fraction;
    sim::RoundStatus round;
    std::optional<OwnShip> own;                  // none for a spectator
    std::vector<Contact> contacts;               // by ascending id; never the own ship, and nothing dead
    std::vector<sim::Event> events;              // since the last Sight from the same producer
    std::span<const sim::Objective> objectives;  // everyone's, by ascending id
    std::span<const sim::RadioLine> radio;       // everyone's last few, oldest first
    WingStatus wing;
    std::span<const sim::Call> calls;  // the latest of each in that wing, oldest first
};

[[nodiscard]] inline const Contact* find_contact(const Sight& sight, EntityId id) {
    const auto found = std::ranges::lower_bound(sight.contacts, id, {}, &Contact::id);
    return found != sight.contacts.end() && found->id == id ? &*found : nullptr;
}

}  // namespace farplane::sight
