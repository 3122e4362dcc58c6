#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/match/snapshots/distant_tier.hpp"

namespace farplane::match {

// Codes deltas and slices, and remembers the bits, since the next client is likely to need the very same ones. It is
// for one thread.
class CodeCache {
public:
    // Call it before each tick's snapshots.
    void begin_tick(const ContactHistory& history);

    // Call it a little before `write_deltas`.
    void prefetch_for(const protocol::IdList& members) const;

    // Writes each member as it is in the newest frame.
    void write_deltas(BitWriter& bits, protocol::Tier tier, const protocol::IdList& members,
                      const protocol::DeltaBases& bases);

    // The slice's newest edition, against the one `age` editions before, or whole if that is 0. It lasts until the next
    // call.
    [[nodiscard]] std::span<const std::byte> slice_bytes(const SliceCarousel::Slice& slice, std::uint32_t age);

private:
    // A delta of up to 88 bits, which nearly all are.
    struct CodedDelta {
        static constexpr int most_bits = max_field_bits + 32;

        std::uint64_t first_bits : max_field_bits = 0;
        std::uint64_t bit_count : 8 = 0;
        std::uint32_t last_bits = 0;
        std::uint32_t key = 0;  // the tick, the tier and the basis; never 0
    };

    // One entity's deltas, which fill a cache line. Each basis has one place where it may be.
    struct alignas(64) Deltas {
        std::array<CodedDelta, 4> places;
    };

    struct CodedSlice {
        Tick tick;
        std::uint32_t edition = 0;
        std::vector<std::byte> bytes;
    };

    // Frames never shrink, so whatever is past the newest one's end has always been gone. All of those are coded alike.
    [[nodiscard]] std::size_t index_for(EntityId id) const { return std::min(index_of(id), last_index_); }
    void code_delta(BitWriter& bits, EntityId id, protocol::Tier tier, protocol::DeltaBasis basis, CodedDelta& place,
                    std::uint32_t key) const;

    const ContactHistory* history_ = nullptr;
    std::uint32_t tick_key_ = 0;
    std::size_t last_index_ = 0;
    std::vector<Deltas> deltas_;  // by EntityId

    // By SliceId and age. They outlast the tick, since clients that have fallen behind come to a slice at different
    // times.
    std::vector<std::array<CodedSlice, protocol::editions_remembered>> slices_;
};

}  // namespace farplane::match
