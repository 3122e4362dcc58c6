#include "server/match/seats.hpp"

#include <algorithm>

#include "server/match/teams.hpp"

namespace farplane {
namespace {

constexpr Duration seat_kept_for = std::chrono::seconds(45);

// Stars, which suit any number of languages and offend in none.
constexpr std::array<std::string_view, 32> call_signs{
    "Vega",    "Rigel",  "Altair", "Deneb",   "Sirius", "Antares", "Capella", "Mira",    "Castor", "Pollux", "Spica",
    "Mizar",   "Alcor",  "Algol",  "Canopus", "Maia",   "Electra", "Merope",  "Procyon", "Saiph",  "Nunki",  "Hadar",
    "Regulus", "Thuban", "Kochab", "Enif",    "Sabik",  "Atria",   "Avior",   "Naos",    "Izar",   "Wezen"};

void add_ai(MatchState& match) {
    Random& seeds = match.rotation.seeds;
    const std::size_t turn =
        static_cast<std::size_t>(match.world.players()) + match.settings.round.seed % call_signs.size();
    const ShipId id = take_seat(match, call_signs[turn % call_signs.size()]);
    const Pilot& pilot = match.occupants[index_of(id)].pilot.emplace(match.settings.fill_skill, seeds.next());
    match.roster[index_of(id)].ship_class = pilot.favourite_class(*match.rules.content);
    put_in_world(match, id);
}

void take_out_of_world(MatchState& match, ShipId id) {
    if (match.world.has(id)) remove_ship(match.world, id);
    match.inputs[index_of(id)] = {};
}

}  // namespace

std::size_t count_people(const MatchState& match) {
    return static_cast<std::size_t>(std::ranges::count_if(
        match.roster, [](const RosterEntry& entry) { return entry.seat == Seat::human || entry.seat == Seat::away; }));
}

ShipId take_seat(MatchState& match, std::string_view name) {
    auto seat = std::ranges::find(match.roster, Seat::empty, &RosterEntry::seat);
    if (seat == match.roster.end() && match.roster.size() == max_ships) {
        // The limit on people is below max_ships, so some of these are AI.
        seat = std::ranges::find(match.roster, Seat::ai, &RosterEntry::seat);
        free_seat(match, static_cast<ShipId>(seat - match.roster.begin()));
    }
    const auto index = static_cast<std::size_t>(seat - match.roster.begin());
    if (index == match.roster.size()) {
        match.roster.emplace_back();
        match.occupants.emplace_back();
        match.inputs.emplace_back();
    }
    match.roster[index] = {.name = match.names.take(name), .seat = Seat::away};
    match.occupants[index].arrived = match.now;
    return static_cast<ShipId>(index);
}

void put_in_world(MatchState& match, ShipId id, bool returning) {
    RosterEntry& entry = match.roster[index_of(id)];
    const bool is_ai = match.occupants[index_of(id)].pilot.has_value();
    entry.seat = is_ai ? Seat::ai : Seat::human;
    add_ship(match.world, match.rules, id,
             {entry.team, entry.ship_class, entry.ready || is_ai, entry.score, returning});
    entry.team = match.world[id].condition.team;
    entry.ship_class = match.world[id].next_class;
}

void hold_seat(MatchState& match, ShipId id) {
    take_out_of_world(match, id);
    match.roster[index_of(id)].seat = Seat::away;
    Occupant& occupant = match.occupants[index_of(id)];
    occupant.client = nullptr;
    occupant.kept_until = match.now + seat_kept_for;
}

void free_seat(MatchState& match, ShipId id) {
    take_out_of_world(match, id);
    match.names.release(match.roster[index_of(id)].name);
    match.roster[index_of(id)] = {};
    match.occupants[index_of(id)] = {};
}

void free_expired_seats(MatchState& match) {
    for (std::size_t i = 0; i < match.roster.size(); ++i) {
        if (match.roster[i].seat != Seat::away) continue;
        const Occupant& occupant = match.occupants[i];
        if (occupant.client == nullptr && match.now >= occupant.kept_until) free_seat(match, static_cast<ShipId>(i));
    }
}

void fill_with_ai(MatchState& match) {
    const auto present = static_cast<std::size_t>(std::ranges::count(match.roster, Seat::ai, &RosterEntry::seat));
    const std::size_t fill = std::min(match.settings.fill, max_ships);
    const std::size_t wanted = fill - std::min(count_people(match), fill);
    for (std::size_t count = present; count < wanted; ++count) add_ai(match);
    for (std::size_t count = present; count > wanted; --count) free_seat(match, most_spare_ai(match));
}

void fly_ai(MatchState& match) {
    // Half of them on each tick, holding their controls through the other.
    for (std::size_t i = match.world.tick.raw % 2; i < match.roster.size(); i += 2) {
        if (match.roster[i].seat != Seat::ai) continue;
        Pilot& pilot = *match.occupants[i].pilot;
        match.inputs[i] = pilot.fly(match.survey.sight_of(static_cast<ShipId>(i), pilot.scope_wanted()));
    }
}

void update_roster(MatchState& match) {
    for (std::size_t i = 0; i < match.world.ships.size(); ++i) {
        const Ship& ship = match.world.ships[i];
        RosterEntry& entry = match.roster[i];
        if (!ship.present) {
            // The warm-up's scores do not count, for those who are away when it ends either.
            if (match.world.round.phase == Phase::warm_up) entry.score = {};
            continue;
        }
        entry.team = ship.condition.team;
        entry.ship_class = ship.next_class;
        entry.ready = ship.ready;
        entry.score = ship.score;
    }
}

}  // namespace farplane
