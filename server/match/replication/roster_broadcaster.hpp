#pragma once

#include <optional>
#include <vector>

#include "server/match/replication/encoded_message.hpp"
#include "shared/sight/sight.hpp"

namespace farplane::match {

// Keeps every client's copy of the roster and of the round's status up to date. It remembers what all of them have been
// told, and encodes the differences once for all. Their size is capped, so that what a client receives does not grow
// with the number of players.
class RosterBroadcaster {
public:
    // Clients clear the scores themselves when they get a RoundStart, and this does the same.
    void begin_round(const sim::RoundStatus& status);

    // What has changed since the last call. Null `clusters` leave the clients' as they are.
    [[nodiscard]] std::vector<EncodedMessage> changes(const sight::Roster& roster, const sim::RoundStatus& status,
                                                      const std::vector<sight::Cluster>* clusters);

    // All that the others have been told so far, for a client that has just come in.
    [[nodiscard]] const std::vector<EncodedMessage>& whole_roster();
    [[nodiscard]] const sim::RoundStatus& status() const { return status_; }

private:
    std::vector<protocol::RosterRow> changed_rows(const sight::Roster& roster, std::size_t most_minor_changes);

    sight::Roster roster_;
    sim::RoundStatus status_;
    std::size_t next_minor_row_ = 0;  // where the changes that take turns go on from
    std::optional<std::vector<EncodedMessage>> whole_roster_;
};

}  // namespace farplane::match
