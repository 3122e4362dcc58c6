#pragma once

#include <optional>
#include <vector>

#include "client/session/session_stats.hpp"
#include "client/session/tracks.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/sim/content.hpp"

namespace farplane {

// Takes in one round's snapshots, each whole or not at all, and knows which to acknowledge.
class SnapshotReader {
public:
    explicit SnapshotReader(SessionTotals& totals) : totals_(totals) {}

    void start_round(std::uint8_t number);
    void prefetch_for_next() const;

    // Null for one that is malformed, out of date or of another round. The head holds only the events that are new, and
    // lasts until the next call.
    [[nodiscard]] const SnapshotHead* read(std::span<const std::byte> bytes, const Content& content);

    [[nodiscard]] const Tracks& tracks() const { return tracks_; }
    [[nodiscard]] std::optional<Tick> newest() const { return newest_; }
    [[nodiscard]] std::optional<SnapshotAcks> acks() const;

    // The share of the last few seconds' snapshots that did not come.
    [[nodiscard]] double loss() const { return loss_; }

private:
    void acknowledge(Tick tick);
    void count_updates();
    void keep_new_events();

    SessionTotals& totals_;
    std::uint8_t round_ = 0;
    Tracks tracks_;
    SnapshotHead head_;
    std::vector<Update> updates_;
    std::optional<Tick> newest_;
    std::uint8_t earlier_ = 0;
    std::uint16_t next_event_ = 0;
    double loss_ = 0;
};

}  // namespace farplane
