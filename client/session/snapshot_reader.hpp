#pragma once

#include <optional>
#include <vector>

#include "client/session/session_stats.hpp"
#include "client/session/snapshot_history.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::session {

// Decodes one round's snapshots into the history, and keeps the acknowledgements for them. A snapshot with any fault is
// dropped whole.
class SnapshotReader {
public:
    explicit SnapshotReader(SessionTotals& totals) : totals_(totals) {}

    void start_round(std::uint8_t number);

    // Null for one that is malformed, out of date or of another round. The head holds only the events that are new, and
    // lasts until the next call.
    [[nodiscard]] const protocol::SnapshotHead* read(std::span<const std::byte> bytes, const sim::Content& content);

    [[nodiscard]] const SnapshotHistory& history() const { return history_; }
    [[nodiscard]] std::optional<Tick> newest() const { return newest_; }
    [[nodiscard]] std::optional<protocol::SnapshotAcks> acks() const;

    // The share of the last few seconds' snapshots that did not come.
    [[nodiscard]] double loss() const { return loss_; }

private:
    void acknowledge(Tick tick);
    void count_updates();
    void keep_new_events();

    SessionTotals& totals_;
    std::uint8_t round_ = 0;
    SnapshotHistory history_;
    protocol::SnapshotHead head_;
    std::vector<protocol::Update> updates_;
    std::optional<Tick> newest_;
    std::uint8_t earlier_acks_ = 0;  // a bit for each of the snapshots before the newest, the latest lowest
    std::uint16_t next_event_ = 0;
    double loss_ = 0;
};

}  // namespace farplane::session
