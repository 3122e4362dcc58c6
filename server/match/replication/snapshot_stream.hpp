#pragma once

#include <span>
#include <vector>

#include "server/match/replication/baselines.hpp"
#include "server/match/replication/interest.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/protocol/snapshot_head.hpp"

namespace farplane::match {

// What all clients' snapshots of one tick are made from.
struct SnapshotSource {
    ContactHistory history;
    ContactLayout layout;
    Selection selection;
    int bytes_per_snapshot = 0;  // each client's budget on the wire

    void record(Tick tick, std::span<const sight::Contact> contacts, std::size_t players);
};

// One client's snapshots through one round: which contacts it gets, what it has acknowledged, and its budget.
class SnapshotStream {
public:
    static constexpr std::size_t max_waiting_events = 64;

    explicit SnapshotStream(std::uint32_t stagger) : interest_(stagger) {}

    // It rides in each snapshot until one of them is acknowledged. Past the limit, the oldest is given up.
    void post(const sim::Event& event);

    // They take effect with the next snapshot, when its baselines are in the cache anyway.
    void acknowledge(protocol::SnapshotAcks acks);

    // Call it while the snapshot of the client before is being written.
    void prefetch_for(const SnapshotSource& source) const;

    // Counts other traffic against the budget.
    void charge(std::size_t bytes);

    // Adds the events to the head, and the update lists behind it. Empty if the head is out of range.
    [[nodiscard]] std::span<std::byte> write(protocol::SnapshotHead& head, const Watcher& watcher,
                                             SnapshotSource& source, std::span<std::byte> buffer);

    [[nodiscard]] Interest& interest() { return interest_; }

private:
    void apply_acks(Tick now);
    void drop_events(std::ptrdiff_t count);
    void write_tier(BitWriter& bits, std::span<const ContactIndex> places, SnapshotSource& source);

    std::optional<protocol::SnapshotAcks> acks_;
    Interest interest_;
    int credit_ = 0;  // bytes
    std::uint16_t first_event_ = 0;
    std::vector<sim::Event> events_;
    Baselines baselines_;
};

}  // namespace farplane::match
