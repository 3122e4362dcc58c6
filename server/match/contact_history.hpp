#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/protocol/update_list.hpp"

namespace farplane {

// Where a contact is in the newest tick's list.
using Place = std::uint16_t;

// The last two seconds of every contact as the wire carries it, and this tick's deltas against them. Each delta is
// coded once, however many snapshots it goes into.
class ContactHistory {
public:
    // What has died stays listed as gone for long enough to reach the most distant watcher through some loss.
    static constexpr Ticks linger{100};

    // Call it for each tick in turn, with the contacts by ascending id.
    void record(Tick tick, std::span<const Contact> contacts);
    void clear();

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] std::span<const WireContact> newest() const { return frame(tick_); }

    struct Delta {
        const CodedDelta* coded = nullptr;  // null where the watcher already knows that it is gone
        Ticks age{};                        // 0 where the baseline was of no use
    };

    // For a watcher who was sent the contact `age` ago, or has no baseline if that is 0. Valid until the next call.
    [[nodiscard]] Delta delta(Place place, Ticks age);

private:
    struct Cached {
        std::uint32_t serial = 0;
        bool has_baseline = false;
        CodedDelta coded;
    };

    static constexpr std::size_t frame_count = 128;
    static_assert(frame_count > max_baseline_age.count());

    [[nodiscard]] const std::vector<WireContact>& frame(Tick tick) const { return frames_[tick.raw % frame_count]; }

    std::array<std::vector<WireContact>, frame_count> frames_;
    std::vector<Tick> gone_since_ = std::vector<Tick>(max_entities);
    Tick tick_;
    std::uint32_t serial_ = 0;

    // By age and then by place, so that the few ages in common use each lie together.
    std::array<std::vector<Cached>, max_baseline_age / snapshot_interval + 1> cache_;
};

}  // namespace farplane
