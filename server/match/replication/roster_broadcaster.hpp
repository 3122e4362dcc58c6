#pragma once

#include <optional>
#include <vector>

#include "server/match/replication/encoded_message.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::match {

// Keeps every client's copy of the roster and of the round's status up to date. It remembers what all of them have been
// told, and encodes the differences once for all. A change of score takes about two bytes, so every one is sent.
class RosterBroadcaster {
public:
    // Clients clear the scores themselves when they get a RoundStart, and this does the same.
    void begin_round(const sim::RoundStatus& status);

    // What has changed. Call it five times a second. In a large match only some calls give anything, so that there are
    // fewer and fuller messages: one a second from 2,000 players up.
    [[nodiscard]] std::vector<EncodedMessage> changes(const sight::Roster& roster, const sim::RoundStatus& status);

    // All that the others have been told so far, for a client that has just come in.
    [[nodiscard]] const std::vector<EncodedMessage>& whole_roster();
    [[nodiscard]] const sim::RoundStatus& status() const { return status_; }

private:
    [[nodiscard]] std::vector<protocol::RosterRow> changed_rows(const sight::Roster& roster,
                                                                std::size_t most_minor_changes);
    [[nodiscard]] std::vector<protocol::ScoreChange> changed_scores(const sight::Roster& roster);

    sight::Roster roster_;
    sim::RoundStatus status_;
    std::size_t calls_since_sent_ = 0;
    std::size_t next_minor_row_ = 0;  // where the changes that take turns go on from
    std::optional<std::vector<EncodedMessage>> whole_roster_;
};

}  // namespace farplane::match
