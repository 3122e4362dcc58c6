#include "tests/support/watched_match.hpp"

#include <array>

#include "tests/support/built_in_content.hpp"

namespace farplane {

WatchedMatch::WatchedMatch(const sim::RoundSetup& setup, int ships, const std::shared_ptr<const sim::Content>& content)
    : AiMatch(content ? sim::make_rules(content, setup) : built_in_rules(setup)) {
    constexpr std::array names{"Vega",    "Rigel",   "Altair",  "Mira",  "Deneb",   "Castor",  "Lyra",  "Sirius",
                               "Antares", "Polaris", "Capella", "Spica", "Electra", "Nashira", "Mizar", "Bellatrix"};
    fill(ships);
    for (std::size_t i = 0; i < world.ships.size(); ++i) {
        const std::string number = i < names.size() ? "" : " " + std::to_string(i / names.size() + 1);
        roster.push_back({.name = names.at(i % names.size()) + number, .seat = sight::SeatState::ai});
    }
}

const sight::Sight& WatchedMatch::sight(std::optional<ShipId> own) {
    for (std::size_t i = 0; i < roster.size(); ++i) {
        roster[i].team = world.ships[i].status.team;
        roster[i].ship_class = world.ships[i].status.ship_class;
        roster[i].wing = world.ships[i].wing;
        roster[i].score = world.ships[i].score;
    }
    sight_.rules = &rules;
    sight_.roster = &roster;
    sight_.tick = world.tick;
    sight_.round = world.round;
    sight_.events = world.events;
    sight_.objectives = world.mode.objectives;
    sight_.radio = world.mode.radio;
    sight_.own.reset();
    sight_.wing = {};
    sight::list_contacts(world, sight_.contacts);
    if (own) {
        const sim::Ship& ship = world[*own];
        sight_.own = {*own, ship.flight, ship.status, ship.input, ship.flight.pose};
        if (ship.wing != WingId::none) sight::describe_wing(world, ship.wing, sight_.wing);
        std::erase_if(sight_.contacts, [own](const sight::Contact& contact) { return contact.id == entity_of(*own); });
    }
    return sight_;
}

}  // namespace farplane
