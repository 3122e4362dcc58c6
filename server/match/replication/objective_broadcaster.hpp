#pragma once

#include <optional>
#include <vector>

#include "server/match/replication/encoded_message.hpp"
#include "shared/sim/modes/mode_state.hpp"

namespace farplane::match {

// Keeps every client's copy of the objectives and the radio up to date. It remembers what all of them have been told,
// and encodes the differences once for all. Their size is capped, so that no script can flood a client's link.
class ObjectiveBroadcaster {
public:
    // Clients clear their own copies when they get a RoundStart, and this does the same.
    void begin_round() { *this = {}; }

    // What has changed since the last call, or as much of it as fits. Null if there is nothing.
    [[nodiscard]] EncodedMessage changes(const sim::ModeState& mode);

    // The objectives as the others have been told them, for a client that has just come in.
    [[nodiscard]] const std::vector<EncodedMessage>& whole_list();

private:
    // Each returns about how many bytes it added.
    std::size_t add_radio(const sim::ModeState& mode, protocol::ObjectiveUpdate& update);
    std::size_t add_row(const sim::ModeState& mode, sim::ObjectiveId id, protocol::ObjectiveUpdate& update);

    std::vector<sim::Objective> told_;
    std::uint64_t radio_lines_told_ = 0;
    std::size_t next_id_ = 0;  // the objectives take turns from here
    std::optional<std::vector<EncodedMessage>> whole_list_;
};

}  // namespace farplane::match
