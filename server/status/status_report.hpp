#pragma once

#include <memory>
#include <mutex>

#include "server/match/match.hpp"
#include "server/status/tick_meter.hpp"
#include "shared/net/a2s.hpp"

namespace farplane::status {

struct PersonStatus {
    sight::RosterEntry entry;
    bool spectator = false;
    Duration connected_for{};
    double loss = 0;  // Of what they send.
};

// A copy of the server's state, for queries and monitoring. It holds no player's key or address.
struct StatusReport {
    Time made;  // On the real clock.
    net::A2sInfo info;
    sim::RoundStatus round;
    sim::RoundSetup setup;
    Duration phase_left{};
    bool draining = false;
    bool is_private = false;     // Strangers must not learn who plays.
    std::size_t kept_seats = 0;  // For players who have lost their link.
    std::uint64_t late_ticks = 0;
    std::size_t unsaved_rounds = 0;
    double load = 0;  // As the LoadGovernor has it, like the next two.
    int threads = 1;
    protocol::Shedding shedding = protocol::Shedding::none;
    std::vector<PersonStatus> people;
    std::vector<sight::RosterEntry> ai_ships;
    match::MatchCounters match;
    net::TransportCounters transport;
    TickCosts costs;

    [[nodiscard]] std::size_t spectators() const { return people.size() - static_cast<std::size_t>(info.players); }
};

// Fills in what the match and the transport know.
[[nodiscard]] StatusReport report_on(const match::Match& match, const net::SecureTransport& transport, Time now);

// Where the tick loop leaves its latest report for other threads.
class StatusBoard {
public:
    static constexpr Duration interval = std::chrono::milliseconds(250);
    static constexpr Duration stuck_after = std::chrono::seconds(3);

    void publish(StatusReport report);
    [[nodiscard]] std::shared_ptr<const StatusReport> latest() const;
    [[nodiscard]] bool healthy(Time now) const { return now - latest()->made < stuck_after; }

private:
    mutable std::mutex mutex_;
    std::shared_ptr<const StatusReport> latest_ = std::make_shared<StatusReport>();
};

}  // namespace farplane::status
