#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "shared/net/security/keys.hpp"
#include "shared/net/transport.hpp"
#include "shared/protocol/refusal.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::match {

// Someone connected to the match, or asking to be.
struct ClientInfo {
    net::PeerId peer{};
    net::PublicKey key;
    net::Address address;
    std::string name;  // clean text; unique once they have joined
    bool spectator = false;
    bool benched = false;        // they came to play, but an arranged match has no seat for them
    std::optional<ShipId> ship;  // a player's, once they have joined
    Time joined;
    Ticks idle_for{};  // since they last moved a control or spoke, not counting when they could not play
};

struct Admission {
    std::string refusal;    // if not empty, they are turned away with these words
    std::size_t slots = 0;  // the player limit as it applies to them
    bool has_seat = false;  // their key has a seat already, in use or kept for them
};

enum class Departure : std::uint8_t { left, lost, sent_off };

// The parts of a tick, in order.
enum class TickStage : std::uint8_t { receive, pilots, simulate, bookkeeping, snapshots, flush, last = flush };

// How logs, admins, metrics and recording see a match. Calls come from inside the match, so of its controls an observer
// may use only `say`, `tell` and `kick`.
class MatchObserver {
public:
    virtual ~MatchObserver() = default;

    // Before the password is checked, and again once they have the content. `admission.slots` starts as max_players.
    virtual void on_arrival(const ClientInfo& /*person*/, Admission& /*admission*/) {}
    virtual void on_refusal(const ClientInfo& /*person*/, protocol::Refusal /*refusal*/, std::string_view /*why*/) {}
    virtual void on_join(const ClientInfo& /*person*/, bool /*resumed*/) {}
    virtual void on_leave(const ClientInfo& /*person*/, Departure /*how*/, std::string_view /*why*/) {}

    // Returns false to keep the line from the others: a command, or a muted player.
    virtual bool on_chat(const ClientInfo& /*person*/, sight::ChatChannel /*channel*/, std::string_view /*text*/) {
        return true;
    }

    // Returns false to keep a call or an order from their wing.
    virtual bool on_call(const ClientInfo& /*person*/) { return true; }
    // Each line as it goes out to everyone, a team or a wing, the server's own included.
    virtual void on_line(const sight::ChatLine& /*line*/) {}

    // The Sights are of the whole world: every contact, every event of the tick, and a roster that is up to date.
    virtual void on_round_start(const sight::Sight& /*sight*/) {}
    virtual void on_tick(const sight::Sight& /*sight*/) {}
    virtual void on_round_end(const sight::Sight& /*sight*/) {}  // as the results begin, or the round is cut short

    // A line that the mode's script has printed, or the error that has stopped it.
    virtual void on_script_message(std::string_view /*text*/, bool /*is_error*/) {}

    virtual void on_stage_done(TickStage /*stage*/) {}
};

}  // namespace farplane::match
