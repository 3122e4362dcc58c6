#pragma once

#include <cstdint>
#include <optional>

#include "server/match/debrief/round_review.hpp"
#include "server/match/replication/replication.hpp"
#include "server/match/seats/seats.hpp"

namespace farplane::match {

// Tells each player their own Standing. They get it now and then during play, so that their pilot record has it if they
// leave early, and as a whole debrief once the round is decided.
class Debriefer {
public:
    static constexpr Ticks update_interval = std::chrono::seconds(15);

    Debriefer(const Seats& seats, const sim::World& world, const sim::Rules& rules, Replication& replication)
        : seats_(seats), world_(world), rules_(rules), replication_(replication) {}

    // After each step.
    void update();

    // Before the world is replaced. Whoever is still waiting for their debrief gets it now.
    void end_round();

private:
    [[nodiscard]] bool is_listening(std::size_t seat) const;
    [[nodiscard]] sight::Outcome outcome_for(ShipId id) const;
    void send_updates();
    void send_debriefs(std::size_t most);
    void send(ShipId id, ParticipantId pilot, sight::Debrief debrief);

    const Seats& seats_;
    const sim::World& world_;
    const sim::Rules& rules_;
    Replication& replication_;

    std::uint64_t round_id_ = net::secure_random();
    std::optional<RoundReview> review_;
    std::size_t next_seat_ = 0;  // to be debriefed
};

}  // namespace farplane::match
