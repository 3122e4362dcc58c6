#include "server/match/admission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "shared/content/content_pack.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::match {
namespace {

// A client speaks at least 20 times a second. One that has been quiet this long while its key connects again crashed.
constexpr Duration silence_of_a_crash = std::chrono::milliseconds(1500);

// So that nobody can fill a server with kept seats by connecting and vanishing.
constexpr int safe_seats_per_host = 4;

}  // namespace

AdmissionControl::AdmissionControl(Connections& connections, Seats& seats, const Observers& observers,
                                   const MatchSettings& settings,
                                   const std::shared_ptr<const content::ContentPack>& pack)
    : connections_(connections),
      seats_(seats),
      observers_(observers),
      settings_(settings),
      pack_(pack),
      password_(settings.password) {}

void AdmissionControl::greet(Connection& connection, const protocol::Hello& hello, Time now) {
    connection.person.name = clean_text(hello.name, sight::max_name_bytes);
    connection.person.spectator = hello.spectate;
    connection.instance = hello.instance;
    if (!passes_observers(connection) || !passes_password(connection, hello.password, now)) return;
    connection.set_state(ConnectionState::awaiting_seat, now);
    try_to_seat(connection, now);
}

void AdmissionControl::seat_those_waiting(Time now) {
    if (!std::exchange(anyone_waiting_, false)) return;
    for (Connection& connection : connections_.all()) {
        if (connection.state == ConnectionState::awaiting_seat) try_to_seat(connection, now);
    }
}

bool AdmissionControl::passes_observers(Connection& connection) {
    Admission admission{.slots = settings_.max_players, .has_seat = !seats_.held_by(connection.person.key).empty()};
    observers_.notify(&MatchObserver::on_arrival, connection.person, admission);
    connection.player_limit = std::min(admission.slots, sim::max_ships - 1);
    if (admission.refusal.empty()) return true;
    connections_.send_off(connection, protocol::Refusal::not_admitted, admission.refusal);
    return false;
}

bool AdmissionControl::passes_password(Connection& connection, std::string_view attempt, Time now) {
    const net::PasswordGate::Verdict verdict = password_.check(connection.person.address.host, attempt, now);
    if (verdict == net::PasswordGate::Verdict::accepted) return true;
    if (verdict == net::PasswordGate::Verdict::locked_out) {
        connections_.send_off(connection, protocol::Refusal::locked_out,
                              "too many wrong passwords came from your address: wait a minute");
    } else if (attempt.empty()) {
        connections_.send_off(connection, protocol::Refusal::password_needed, "the server needs a password");
    } else {
        connections_.send_off(connection, protocol::Refusal::wrong_password, "the password is wrong");
    }
    return false;
}

bool AdmissionControl::passes_load(Connection& connection) {
    if (!busy_) return true;
    connections_.send_off(connection, protocol::Refusal::busy,
                          "the server is too busy to take anyone new: try again in a minute");
    return false;
}

void AdmissionControl::try_to_seat(Connection& connection, Time now) {
    if (connection.person.spectator) {
        seat_spectator(connection, now);
    } else {
        seat_player(connection, now);
    }
    anyone_waiting_ |= !connection.closed && connection.state == ConnectionState::awaiting_seat;
}

// A connection that is closed gives up its seat only when the match next handles departures. Whoever needs that seat,
// or the room that it makes, waits until then.
void AdmissionControl::seat_player(Connection& connection, Time now) {
    const OldSeat old = find_old_seat(connection, now);
    if (old.id) {
        if (Connection* stale = seats_[*old.id].holder->connection) {
            connections_.drop(*stale, Departure::lost, "connected again");
            return;
        }
        seats_.resume(*old.id, connection);
        connection.person.ship = old.id;
        connection.resumed = true;
    } else {
        if (old.undecided || !passes_load(connection)) return;
        if (settings_.arrangement) {
            if (connections_.any_giving_up_a_place()) return;
            if (!arrangement_has_seat_for(connection.person.key)) {
                connection.person.spectator = connection.person.benched = true;
                return seat_spectator(connection, now);
            }
        } else if (seats_.player_count() >= connection.player_limit) {
            if (connections_.any_giving_up_a_place()) return;
            if (!evict_surplus_kept_seat()) {
                connections_.send_off(
                    connection, protocol::Refusal::full,
                    fmt::format("the server is full (its limit is {} players)", connection.player_limit));
                return;
            }
        }
        connection.person.ship = seats_.add_player(connection, now);
    }
    connection.person.name = seats_[*connection.person.ship].name;
    welcome(connection, now);
}

void AdmissionControl::seat_spectator(Connection& connection, Time now) {
    for (Connection& other : connections_.all()) {
        const bool same_person = other.state >= ConnectionState::loading && other.person.spectator &&
                                 other.person.key == connection.person.key;
        if (same_person && (other.instance == connection.instance || now - other.last_heard >= silence_of_a_crash)) {
            connections_.send_off(other, protocol::Refusal::replaced, "you connected again");
        }
    }
    if (connections_.any_giving_up_a_place() || !passes_load(connection)) return;
    if (seats_.spectators() >= settings_.max_spectators) {
        connections_.send_off(
            connection, protocol::Refusal::spectators_full,
            fmt::format("the server has no room for another spectator (its limit is {})", settings_.max_spectators));
        return;
    }
    connection.person.name = seats_.add_spectator(connection.person);
    welcome(connection, now);
}

// A game that reconnects has the same key and instance. With the key alone it is either the same game, restarted after
// a crash, or a second copy: the old connection's silence tells which.
AdmissionControl::OldSeat AdmissionControl::find_old_seat(const Connection& connection, Time now) const {
    OldSeat old;
    for (const ShipId id : seats_.held_by(connection.person.key)) {
        const std::optional<SeatHolder>& holder = seats_[id].holder;
        if (holder->instance == connection.instance) return {id};

        const Connection* other = holder->connection;
        if (other == nullptr || other->closed || now - other->last_heard >= silence_of_a_crash) {
            old.id = id;
        } else if (other->last_heard <= connection.state_since) {
            old.undecided = true;
        }
    }
    return old;
}

bool AdmissionControl::arrangement_has_seat_for(const net::PublicKey& key) const {
    const Arrangement& arrangement = *settings_.arrangement;
    const Team team = arrangement.team_of(key);
    if (team == Team::none) return false;
    std::size_t taken = 0;
    for (const ShipId id : seats_.ids()) {
        const std::optional<SeatHolder>& holder = seats_[id].holder;
        if (holder && holder->key == key) return false;
        if (holder && arrangement.team_of(holder->key) == team) ++taken;
    }
    return taken < arrangement.team_size;
}

// A game that is given no reason takes it for a lost link.
void AdmissionControl::ask_to_rejoin(Connection& connection) {
    connections_.drop(connection, Departure::sent_off, "to join again for an arranged match");
}

void AdmissionControl::reseat() {
    for (Connection& connection : connections_.all()) {
        if (connection.person.spectator && connection.state >= ConnectionState::awaiting_seat)
            ask_to_rejoin(connection);
    }
    if (!settings_.arrangement) return;

    std::map<Team, std::size_t> taken;
    std::set<net::PublicKey> seated;
    for (const ShipId id : seats_.ids()) {
        const std::optional<SeatHolder>& holder = seats_[id].holder;
        if (!holder) continue;
        if (holder->connection == nullptr) {
            seats_.free(id);
            continue;
        }
        const Team team = settings_.arrangement->team_of(holder->key);
        const bool stays = team != Team::none && !holder->connection->closed && seated.insert(holder->key).second &&
                           ++taken[team] <= settings_.arrangement->team_size;
        if (!stays) ask_to_rejoin(*holder->connection);
    }
}

void AdmissionControl::call_up_substitutes() {
    if (!settings_.arrangement) return;
    for (Connection& connection : connections_.all()) {
        if (connection.person.benched && arrangement_has_seat_for(connection.person.key)) ask_to_rejoin(connection);
    }
}

bool AdmissionControl::evict_surplus_kept_seat() {
    std::map<net::Cidr, int> kept_by_host;
    for (const ShipId id : seats_.kept()) {
        if (++kept_by_host[seats_[id].holder->addresses] > safe_seats_per_host) {
            seats_.free(id);
            return true;
        }
    }
    return false;
}

void AdmissionControl::welcome(Connection& connection, Time now) {
    connection.set_state(ConnectionState::loading, now);
    connection.person.joined = now;
    connections_.restore_limits(connection);
    connections_.send(
        connection, protocol::Welcome{clean_text(settings_.name, sight::max_server_name_bytes), connection.person.name,
                                      connection.person.ship, pack_->hash, pack_->bytes.size()});
}

}  // namespace farplane::match
