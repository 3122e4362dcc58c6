#pragma once

#include <array>
#include <span>
#include <vector>

#include "shared/protocol/update_list.hpp"

namespace farplane::match {

// Where a contact is in the newest tick's list.
using ContactIndex = std::uint16_t;

// The last second or so of every contact as the wire carries it, and this tick's deltas against them. Each delta is
// coded once, however many snapshots it goes into.
class ContactHistory {
public:
    // What has died stays listed as gone for long enough to reach the most distant watcher through some loss.
    static constexpr Ticks linger{72};

    // Call it for each tick in turn, with the contacts by ascending id.
    void record(Tick tick, std::span<const sight::Contact> contacts);
    void clear();

    [[nodiscard]] std::span<const protocol::WireContact> newest() const { return newest_; }

    struct Delta {
        protocol::CodedDelta coded;  // has no bits where the watcher already knows that it is gone
        Ticks age{};                 // 0 where the baseline was of no use
    };

    // For a watcher who was sent the contact `age` ago, or has no baseline if that is 0. Valid until the next call.
    [[nodiscard]] Delta delta(ContactIndex place, Ticks age) {
        Coded& coded = cache_[cache_index(place, age)];
        if (coded.first_word == 0) coded = code(place, age);
        return {{words_.data() + coded.first_word - 1, coded.bit_count}, coded.has_baseline ? age : Ticks::zero()};
    }

    // Call it a little before `delta`.
    void prefetch_for(ContactIndex place, Ticks age) const;

private:
    struct Coded {
        std::uint32_t first_word = 0;  // counted from 1; 0 until it is coded in this tick
        std::uint16_t bit_count = 0;
        bool has_baseline = false;
    };

    // By id, so that a baseline is found without a search. What is not there is gone.
    struct Frame {
        std::vector<protocol::WireContact> ships;
        std::vector<protocol::WireContact> objects;

        void store(const protocol::WireContact& contact);
        [[nodiscard]] const protocol::WireContact* find(EntityId id) const;  // null or gone if it is not there
    };

    static constexpr std::size_t frame_count = protocol::max_baseline_age.count() + 1;

    [[nodiscard]] const Frame& frame(Ticks age) const {
        return frames_[(serial_ - static_cast<std::uint64_t>(age.count())) % frame_count];
    }

    [[nodiscard]] std::size_t cache_index(ContactIndex place, Ticks age) const {
        return static_cast<std::size_t>(age / protocol::snapshot_interval) * newest_.size() + place;
    }

    [[nodiscard]] Coded code(ContactIndex place, Ticks age);

    std::array<Frame, frame_count> frames_;
    std::vector<protocol::WireContact> newest_;
    std::vector<protocol::WireContact> previous_;
    std::vector<Tick> gone_since_ = std::vector<Tick>(sim::max_entities);
    std::uint64_t serial_ = frame_count;  // counts the ticks recorded

    // By age and then by place, so that the few ages in common use each lie together.
    std::vector<Coded> cache_;
    std::vector<std::size_t> coded_;  // the entries in use
    std::vector<std::uint64_t> words_;
};

}  // namespace farplane::match
