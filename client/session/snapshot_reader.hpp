#pragma once

#include <optional>
#include <vector>

#include "client/session/decoding.hpp"
#include "client/session/session_stats.hpp"
#include "client/session/tracks.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/snapshot_head.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::session {

// Decodes one round's snapshots, and keeps the acknowledgements for them. A snapshot with any fault in the part that is
// read is dropped whole.
class SnapshotReader {
public:
    SnapshotReader(Decoding decoding, SessionTotals& totals) : decoding_(decoding), totals_(totals) {}

    void start_round(std::uint8_t number);

    // Null for one that is malformed, out of date or of another round. The head has the events that are new, of both
    // kinds, in `events`, and lasts until the next call.
    [[nodiscard]] const protocol::SnapshotHead* read(std::span<const std::byte> bytes, const sim::Content& content);

    [[nodiscard]] const SnapshotHistory& history() const { return history_; }
    [[nodiscard]] Tracks& tracks() { return tracks_; }  // empty unless it decodes everything
    [[nodiscard]] std::optional<Tick> newest() const { return newest_; }
    [[nodiscard]] std::optional<protocol::SnapshotAcks> acks() const;

    // The share of the last few seconds' snapshots that did not come.
    [[nodiscard]] double loss() const { return loss_; }

private:
    struct ReadSlice {
        protocol::SliceHeader header;
        protocol::ContactList contacts;
    };

    bool read_contacts(BitReader& bits, const sim::Content& content);
    std::size_t read_slices(BitReader& bits, protocol::ShipUpdates& ships);
    void acknowledge();
    void keep_new_events();

    Decoding decoding_;
    SessionTotals& totals_;
    std::uint8_t round_ = 0;
    protocol::SnapshotHead head_;
    std::optional<Tick> newest_;
    Ticks interval_ = protocol::snapshot_interval;  // as the newest snapshot gave it
    std::uint8_t earlier_acks_ = 0;  // a bit for each of the snapshots before the newest, the latest lowest
    std::uint8_t own_life_ = 0;
    std::uint16_t next_event_ = 0;
    double loss_ = 0;
    std::vector<ReadSlice> slices_;  // of the snapshot that is being read, and spares
    Tracks tracks_;
    SnapshotHistory history_;
};

}  // namespace farplane::session
