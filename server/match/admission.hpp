#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "server/match/connections/connections.hpp"
#include "server/match/match_settings.hpp"
#include "server/match/observers.hpp"
#include "server/match/seats/seats.hpp"
#include "shared/net/security/password_gate.hpp"

namespace farplane::content {
struct ContentPack;
}  // namespace farplane::content

namespace farplane::match {

// Decides who may join, and finds them a seat: everything from a client's Hello to the server's Welcome or refusal.
class AdmissionControl {
public:
    AdmissionControl(Connections& connections, Seats& seats, const Observers& observers, const MatchSettings& settings,
                     const std::shared_ptr<const content::ContentPack>& pack);

    void set_password(std::string_view password) { password_.set_password(password); }

    // Welcomes the client, sends it off, or leaves it `awaiting_seat`.
    void greet(Connection& connection, const protocol::Hello& hello, Time now);

    // A busy server lets in only those who have a seat already.
    void set_busy(bool busy) { busy_ = busy; }

    // Tries again for each that is `awaiting_seat`.
    void seat_those_waiting(Time now);

    // For when an arrangement has begun or ended. Drops every spectator, since their feed changes, and every player
    // who may no longer have their seat.
    void reseat();

    // Drops those who are benched but could have a seat now, so that they come back and take it.
    void call_up_substitutes();

    // Asks the observers, which know of bans and the like. If one objects, sends the client off and returns false.
    [[nodiscard]] bool passes_observers(Connection& connection);

private:
    // The search for a seat that this person had before.
    struct OldSeat {
        std::optional<ShipId> id;
        bool undecided = false;  // another connection has their key, and it is too soon to tell whether it is alive
    };

    bool passes_password(Connection& connection, std::string_view attempt, Time now);
    bool passes_load(Connection& connection);
    void try_to_seat(Connection& connection, Time now);
    void seat_player(Connection& connection, Time now);
    void seat_spectator(Connection& connection, Time now);
    [[nodiscard]] OldSeat find_old_seat(const Connection& connection, Time now) const;
    [[nodiscard]] bool arrangement_has_seat_for(const net::PublicKey& key) const;
    void ask_to_rejoin(Connection& connection);
    bool evict_surplus_kept_seat();
    void welcome(Connection& connection, Time now);

    Connections& connections_;
    Seats& seats_;
    const Observers& observers_;
    const MatchSettings& settings_;
    const std::shared_ptr<const content::ContentPack>& pack_;  // the present round's
    net::PasswordGate password_;
    bool anyone_waiting_ = false;
    bool busy_ = false;
};

}  // namespace farplane::match
