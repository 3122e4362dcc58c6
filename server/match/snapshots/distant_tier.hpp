#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "server/match/snapshots/contact_history.hpp"
#include "shared/protocol/slice.hpp"

namespace farplane::match {

// Slices of the distant tier that take turns, and the last few editions of each.
//
// A client follows it with a cursor: a count of the editions that have been dealt with. One who keeps up gets each
// edition as it is made. One whose link cannot falls behind, and gets each slice's newest edition as it comes to it.
class SliceCarousel {
public:
    using Cursor = std::uint64_t;

    struct Slice {
        protocol::SliceId id{};
        std::uint32_t edition = 0;  // the newest one's number, from 1
        std::array<protocol::Edition, protocol::editions_remembered> editions;

        [[nodiscard]] const protocol::Edition& at(std::uint32_t number) const {
            return editions[number % editions.size()];
        }
    };

    // Gives the slice turns, unless it has them.
    void include(protocol::SliceId id);

    // Makes new editions of the next slices. A fraction of one is carried over.
    void advance(double slices, protocol::Tier tier, const ContactHistory& history);

    [[nodiscard]] std::size_t size() const { return slices_.size(); }

    // Where a newcomer begins: with the editions of the last advance.
    [[nodiscard]] Cursor first_cursor() const { return made_before_advance_; }

    // The slice that is due at the cursor, which the caller then raises by one, or null if it has had them all.
    [[nodiscard]] const Slice* due_at(Cursor& cursor) const;

private:
    std::vector<Slice> slices_;
    std::size_t next_ = 0;
    double credit_ = 0;
    Cursor made_ = 0;
    Cursor made_before_advance_ = 0;
};

// Every ship and objective, coarsely and seldom, for all watchers at once. Ships and objectives take turns apart, so
// that the few objectives stay fresh however many ships there are.
class DistantTier {
public:
    // Call it once in the time between a client's snapshots. `share` of the usual number of editions are made.
    void advance(const ContactHistory& history, double share);

    // In the order in which snapshots carry them.
    [[nodiscard]] std::array<const SliceCarousel*, 2> carousels() const { return {&objectives_, &ships_}; }

    // Whether ships wait so long for their turn that a watcher needs the sparse tier for those within gun range.
    [[nodiscard]] bool is_slow() const { return is_slow_; }

private:
    SliceCarousel objectives_;
    SliceCarousel ships_;
    bool is_slow_ = false;
};

}  // namespace farplane::match
