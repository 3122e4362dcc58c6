#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/match/snapshots/contact_layout.hpp"
#include "server/match/snapshots/distant_tier.hpp"
#include "shared/protocol/shedding.hpp"
#include "shared/sim/event.hpp"

namespace farplane::match {

// What all clients' snapshots of one round are made from. It changes only between ticks' snapshots, so any number of
// threads may write those at once.
class SnapshotSource {
public:
    // Counts the events that others than their participants may hear of.
    using EventCursor = std::uint64_t;

    // Call it after each step.
    void add_events(Tick tick, std::span<const sim::Event> events);

    // Call it before a tick's snapshots, with the contacts by ascending id.
    void record(Tick tick, std::span<const sight::Contact> contacts, protocol::Shedding shedding, ThreadPool& pool);

    [[nodiscard]] const ContactHistory& history() const { return history_; }
    [[nodiscard]] const ContactLayout& layout() const { return layout_; }
    [[nodiscard]] const DistantTier& distant() const { return distant_; }
    [[nodiscard]] protocol::Shedding shedding() const { return shedding_; }

    // Rises once in the time between a client's snapshots. It decides whose turn it is in each tier, and is the same
    // for all clients, so that one coded delta serves many.
    [[nodiscard]] std::uint32_t turn() const { return turn_; }

    [[nodiscard]] EventCursor events_end() const { return first_event_ + events_.size(); }

    // Those of the last second from the cursor on.
    [[nodiscard]] std::span<const sim::Event> events_from(EventCursor cursor) const {
        return std::span(events_).subspan(std::max(cursor, first_event_) - first_event_);
    }

private:
    ContactHistory history_;
    ContactLayout layout_;
    DistantTier distant_;
    protocol::Shedding shedding_ = protocol::Shedding::none;
    std::uint32_t turn_ = 0;
    std::optional<Tick> turn_began_;
    std::vector<sim::Event> events_;
    EventCursor first_event_ = 0;
};

}  // namespace farplane::match
