#pragma once

#include <optional>
#include <span>

#include "server/match/snapshots/baselines.hpp"
#include "server/match/snapshots/code_cache.hpp"
#include "server/match/snapshots/event_queue.hpp"
#include "server/match/snapshots/interest.hpp"
#include "server/match/snapshots/snapshot_pacer.hpp"
#include "shared/protocol/input_packet.hpp"

namespace farplane::match {

// What one thread needs to write snapshots, and lends to each client's in turn.
struct SnapshotScratch {
    CodeCache codes;
    SearchScratch search;
    protocol::SnapshotHead head;
};

// A player's ship, for their own snapshot.
struct OwnShip {
    const sim::Flight& flight;
    const sim::ShipStatus& status;
    std::optional<Tick> last_guess;  // the last tick for which the server had no input of theirs
    std::optional<Ticks> newest_input;
};

// One client's snapshots through one round: what goes into each, and what it has acknowledged.
class SnapshotStream {
public:
    // The source is borrowed. `stagger` differs from client to client.
    SnapshotStream(const SnapshotSource& source, std::uint32_t stagger);

    // For an event that this client took part in. It finds those that it only witnesses by itself.
    void post(const sim::Event& event) { events_.post(event); }
    void post_unless_witnessed(const sim::Event& event) {
        if (!interest_.witnesses(event.position)) post(event);
    }
    void note_attacker(EntityId attacker, Tick tick) { interest_.note_attacker(attacker, tick); }

    // What it says takes effect with the next snapshot, when the baselines are in the cache anyway.
    void receive(const protocol::InputPacket& packet);

    // Call these while the snapshots of the two clients before are being written. The second follows pointers that the
    // first has loaded.
    void prefetch_own_state() const;
    void prefetch_lists() const;

    // `scratch.head` has all but the own ship and the events. The result is in `buffer`, or empty if the head is out of
    // range.
    [[nodiscard]] std::span<std::byte> write(const Watcher& watcher, const std::optional<OwnShip>& own,
                                             const SnapshotAllowance& allowance, SnapshotScratch& scratch,
                                             std::span<std::byte> buffer);

private:
    void apply_acks(Tick now);
    void add_witnessed_events(EntityId self, protocol::SnapshotHead& head);
    [[nodiscard]] protocol::OwnState own_state(const OwnShip& own, Tick now);
    void write_list(BitWriter& bits, protocol::Tier tier, protocol::IdList& members, CodeCache& codes,
                    std::size_t end_bit) const;
    [[nodiscard]] std::size_t append_slices(std::span<std::byte> buffer, std::size_t size,
                                            const SnapshotAllowance& allowance, CodeCache& codes,
                                            Baselines::Sent& sent);

    const SnapshotSource* source_;
    std::optional<protocol::SnapshotAcks> acks_;
    bool wants_flight_ = false;

    // Each part of the own ship is sent until a snapshot from the tick at which it was last needed is acknowledged.
    std::optional<Tick> last_snapshot_;
    Tick flight_needed_;
    Tick status_needed_;
    sim::ShipStatus last_status_;

    SnapshotSource::EventCursor next_event_;
    std::array<SliceCarousel::Cursor, 2> next_slices_;
    double slice_credit_ = 0;  // bytes, on a link that is limited
    EventQueue events_;
    Interest interest_;
    Baselines baselines_;
};

}  // namespace farplane::match
