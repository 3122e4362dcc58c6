#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "shared/protocol/snapshot_head.hpp"

namespace farplane::match {

// The events that one client has yet to acknowledge. Each rides in its snapshots until one of those is acknowledged.
class EventQueue {
public:
    static constexpr std::size_t max_waiting = 64;

    // Past the limit, the oldest is given up.
    void post(const sim::Event& event) {
        if (events_.size() == max_waiting) drop(1);
        events_.push_back(event);
    }

    // Puts the oldest in the head, and returns the number after that of the last.
    std::uint16_t fill_in(protocol::SnapshotHead& head) {
        const auto is_fresh = [&](const sim::Event& event) {
            return head.tick - event.tick <= protocol::SnapshotHead::max_event_age;
        };
        drop(std::ranges::find_if(events_, is_fresh) - events_.begin());
        const auto count = std::min<std::ptrdiff_t>(std::ssize(events_), protocol::SnapshotHead::max_events);
        head.first_event = first_;
        head.events.assign(events_.begin(), events_.begin() + count);
        return static_cast<std::uint16_t>(first_ + count);
    }

    // Takes what `fill_in` returned for the snapshot.
    void acknowledge(std::uint16_t end) { drop(static_cast<std::int16_t>(end - first_)); }

private:
    void drop(std::ptrdiff_t count) {
        count = std::clamp<std::ptrdiff_t>(count, 0, std::ssize(events_));
        events_.erase(events_.begin(), events_.begin() + count);
        first_ = static_cast<std::uint16_t>(first_ + count);
    }

    std::uint16_t first_ = 0;  // the number of the oldest; it wraps
    std::vector<sim::Event> events_;
};

}  // namespace farplane::match
