#include "server/match/admission.hpp"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "server/match/broadcast.hpp"
#include "server/match/seats.hpp"
#include "server/match/teams.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane {
namespace {

// A client speaks at least 20 times a second. One that has been quiet this long while its key connects again crashed.
constexpr Duration twin_silence = std::chrono::milliseconds(1500);

// So that nobody can fill a server with kept seats by connecting and vanishing.
constexpr int safe_seats_per_host = 4;

bool passes_observers(MatchState& match, Client& client) {
    Admission admission{.slots = match.settings.max_players};
    admission.has_seat = std::ranges::count(match.occupants, client.person.key, &Occupant::key) > 0;
    match.notify(&MatchObserver::on_arrival, client.person, admission);
    client.slots = std::min(admission.slots, max_ships - 1);
    if (admission.refusal.empty()) return true;
    send_off(match, client, Refusal::not_admitted, admission.refusal);
    return false;
}

bool passes_password(MatchState& match, Client& client, std::string_view attempt) {
    switch (match.password.check(client.person.address.host, attempt, match.now)) {
    case PasswordGate::Verdict::accepted: return true;
    case PasswordGate::Verdict::locked_out:
        send_off(match, client, Refusal::locked_out, "too many wrong passwords came from your address: wait a minute");
        break;
    case PasswordGate::Verdict::wrong:
        if (attempt.empty()) {
            send_off(match, client, Refusal::password_needed, "the server needs a password");
        } else {
            send_off(match, client, Refusal::wrong_password, "the password is wrong");
        }
    }
    return false;
}

struct OldSeat {
    std::optional<ShipId> id;
    bool undecided = false;
};

// The seat that a returning player left. A second copy of the game has the same key, but its twin goes on talking.
OldSeat find_old_seat(const MatchState& match, const Client& client) {
    OldSeat old;
    for (std::size_t i = 0; i < match.roster.size(); ++i) {
        const Occupant& occupant = match.occupants[i];
        const Seat seat = match.roster[i].seat;
        if (seat == Seat::empty || seat == Seat::ai || occupant.key != client.person.key) continue;
        if (occupant.instance == client.instance) return {static_cast<ShipId>(i)};
        if (occupant.client == nullptr || match.now - occupant.client->last_heard >= twin_silence) {
            old.id = static_cast<ShipId>(i);
        } else if (occupant.client->last_heard <= client.standing_since) {
            old.undecided = true;
        }
    }
    return old;
}

bool free_hoarded_seat(MatchState& match) {
    std::map<Ipv4, int> kept;
    for (std::size_t i = 0; i < match.roster.size(); ++i) {
        const Occupant& occupant = match.occupants[i];
        if (match.roster[i].seat == Seat::away && occupant.client == nullptr &&
            ++kept[occupant.host] > safe_seats_per_host) {
            free_seat(match, static_cast<ShipId>(i));
            return true;
        }
    }
    return false;
}

void welcome(MatchState& match, Client& client) {
    client.standing = Standing::loading;
    client.standing_since = client.person.joined = client.person.last_active = match.now;
    const Welcome message{clean_text(match.settings.name, max_server_name_bytes), client.person.name,
                          client.person.ship, match.pack->hash, match.pack->bytes.size()};
    match.transport.send(client.person.peer, Channel::control, encode_message(message));
}

void seat_spectator(MatchState& match, Client& client) {
    for (const std::unique_ptr<Client>& other : match.clients) {
        if (other && other->standing >= Standing::loading && other->person.spectator &&
            other->person.key == client.person.key &&
            (other->instance == client.instance || match.now - other->last_heard >= twin_silence)) {
            send_off(match, *other, Refusal::replaced, "you connected again");
        }
    }
    if (match.spectators >= match.settings.max_spectators) {
        return send_off(match, client, Refusal::spectators_full,
                        fmt::format("the server has no room for another spectator (its limit is {})",
                                    match.settings.max_spectators));
    }
    ++match.spectators;
    client.person.name = match.names.take(client.person.name);
    welcome(match, client);
}

}  // namespace

void greet(MatchState& match, Client& client, const Hello& hello) {
    client.person.name = clean_text(hello.name, max_name_bytes);
    client.person.spectator = hello.spectate;
    client.instance = hello.instance;

    if (!passes_observers(match, client) || !passes_password(match, client, hello.password)) return;
    if (hello.spectate) return seat_spectator(match, client);

    client.standing = Standing::waiting;
    client.standing_since = match.now;
    try_to_seat(match, client);
}

void try_to_seat(MatchState& match, Client& client) {
    const OldSeat old = find_old_seat(match, client);
    if (old.undecided && !old.id) return;
    if (!old.id && count_people(match) >= client.slots && !free_hoarded_seat(match)) {
        return send_off(match, client, Refusal::full,
                        fmt::format("the server is full (its limit is {} players)", client.slots));
    }
    if (Client* stale = old.id ? match.occupants[index_of(*old.id)].client : nullptr) {
        stale->resumed = true;  // So that the seat is kept even if that connection never entered.
        match.transport.drop(stale->person.peer);
        depart(match, *stale, Departure::lost, "connected again");
    }

    const ShipId id = old.id ? *old.id : take_seat(match, client.person.name);
    Occupant& occupant = match.occupants[index_of(id)];
    occupant.key = client.person.key;
    occupant.instance = client.instance;
    occupant.host = client.person.address.host;
    occupant.client = &client;
    client.resumed = old.id.has_value();
    if (client.resumed) client.allowed = occupant.allowed;
    client.person.ship = id;
    client.person.name = match.roster[index_of(id)].name;
    welcome(match, client);
}

void enter(MatchState& match, Client& client, const Wishes& wishes) {
    if (!passes_observers(match, client)) return;
    if (const std::optional<ShipId> id = client.person.ship) {
        RosterEntry& entry = match.roster[index_of(*id)];
        entry.ship_class = wishes.ship_class;
        entry.ready = wishes.ready;
        if (!client.resumed) match.occupants[index_of(*id)].wanted_team = wishes.team;
        if (entry.team == Team::none && wishes.team != Team::none && may_join(match, *id, wishes.team))
            entry.team = wishes.team;
        put_in_world(match, *id, client.resumed);
    }
    client.standing = Standing::entered;
    ++match.entered;
    ++(client.resumed ? match.counters.resumes : match.counters.joins);
    match.rotation.last_entry = match.world.tick;

    introduce(match, client);
    std::istringstream greeting(client.resumed ? "" : match.settings.message_of_the_day);
    for (std::string line; std::getline(greeting, line);) tell(client, line);
    match.notify(&MatchObserver::on_join, client.person, client.resumed);
}

void send_off(MatchState& match, Client& client, Refusal refusal, std::string_view why) {
    const Refused message{static_cast<std::uint8_t>(refusal), clean_text(why, max_reason_bytes)};
    match.transport.send(client.person.peer, Channel::control, encode_message(message));
    match.transport.disconnect(client.person.peer);
    ++match.counters.refusals[index_of(refusal)];
    if (client.standing != Standing::entered)
        match.notify(&MatchObserver::on_refusal, client.person, refusal, message.why);
    depart(match, client, Departure::sent_off, message.why);
}

void depart(MatchState& match, Client& client, Departure how, std::string_view why) {
    const bool was_in = client.standing == Standing::entered;
    if (was_in) match.notify(&MatchObserver::on_leave, client.person, how, why);
    match.entered -= was_in;
    match.counters.lost_links += was_in && how == Departure::lost;

    if (const std::optional<ShipId> id = client.person.ship) {
        match.occupants[index_of(*id)].allowed = client.allowed;
        (how == Departure::lost && (was_in || client.resumed) ? hold_seat : free_seat)(match, *id);
    } else if (client.standing >= Standing::loading) {
        --match.spectators;
        match.names.release(client.person.name);
    }
    --match.connected;
    match.clients[index_of(client.person.peer)].reset();
}

}  // namespace farplane
