#pragma once

#include <optional>

#include "server/match/observers.hpp"
#include "server/match/replication/feeds.hpp"
#include "server/match/seats/seats.hpp"

namespace farplane::match {

// Checks the calls and orders that pilots give their wings, passes them on, and answers for the AI.
class WingRadio {
public:
    WingRadio(Seats& seats, sim::World& world, const sim::Rules& rules, Feeds& feeds, const Observers& observers)
        : seats_(seats), world_(world), rules_(rules), feeds_(feeds), observers_(observers) {}

    // What is no longer possible when it arrives, such as an attack on a ship that has just died, is dropped.
    void call(Connection& caller, const protocol::MakeCall& request, Time now);
    void order(Connection& leader, sim::ObjectiveId objective, Time now);

    // Call it a few times a second. It passes on the AI's own calls, and ends each leader's order that is done with.
    void update();

private:
    [[nodiscard]] std::optional<sim::Call> call_from(ShipId caller, const protocol::MakeCall& request) const;
    [[nodiscard]] bool is_possible(sim::ObjectiveId order, Team team) const;
    [[nodiscard]] bool may_speak(Connection& caller, Time now);
    void transmit(const sim::Call& call);

    Seats& seats_;
    sim::World& world_;
    const sim::Rules& rules_;
    Feeds& feeds_;
    const Observers& observers_;
};

}  // namespace farplane::match
