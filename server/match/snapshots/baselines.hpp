#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "shared/protocol/slice.hpp"

namespace farplane::match {

// What one client's last snapshots held, and which of them it has acknowledged. Its size is fixed, whatever the client
// does.
//
// A tier with a period of four is really four lists, one for the ids of each remainder, which take turns. Each list is
// coded against its own newest acknowledged copy.
class Baselines {
public:
    static constexpr std::size_t max_slices = 8;

    struct SentSlice {
        protocol::SliceId id{};
        std::uint32_t edition = 0;
    };

    struct alignas(64) Sent {
        static constexpr std::size_t hot_bytes = 128;  // up to the end of the full tier's list

        std::uint32_t turn = 0;
        std::uint16_t events_end = 0;  // the number after that of its last event
        std::uint8_t slice_count = 0;
        alignas(32) std::array<protocol::IdList, protocol::listed_tiers.size()> lists;
        std::array<SentSlice, max_slices> slices;
    };

    // The records come last, and take this much. Few of them are needed for any one snapshot.
    static constexpr std::size_t record_bytes = protocol::snapshots_remembered * sizeof(Sent);

    // For the snapshot of this tick.
    void prefetch_for(Tick tick) const;

    // Gives the record to fill in. What follows is as of this tick.
    [[nodiscard]] Sent& begin_snapshot(Tick tick, std::uint32_t turn);

    // The snapshot's record, the first time that one which is still remembered is acknowledged.
    const Sent* acknowledge(Tick tick);

    // Whether a snapshot of this tick or a later one has been acknowledged.
    [[nodiscard]] bool has_acknowledged_since(Tick tick) const { return any_acknowledged_ && newest_.front() >= tick; }

    // For the tier's list whose turn it is.
    [[nodiscard]] protocol::ListBaseline baseline_for(protocol::Tier tier) const;

    // Where the client has a contact that is joining this tier's list. The sparse tier's lists are seldom in the cache,
    // and are worth a look only while they have ships in them.
    [[nodiscard]] std::optional<protocol::Origin> origin_for(EntityId id, protocol::Tier joined,
                                                             bool look_in_sparse) const;

    // The newest that has been acknowledged, or 0.
    [[nodiscard]] std::uint32_t edition_of(protocol::SliceId slice) const {
        return index_of(slice) < editions_.size() ? editions_[index_of(slice)] : 0;
    }

private:
    static constexpr std::size_t list_count =
        period_of(protocol::Tier::full) + period_of(protocol::Tier::reduced) + period_of(protocol::Tier::sparse);

    [[nodiscard]] static std::size_t list_index(protocol::Tier tier, std::size_t turn);
    [[nodiscard]] static std::size_t record_index(Tick tick);
    [[nodiscard]] static std::uint32_t record_bit(Tick tick) { return 1U << record_index(tick); }
    [[nodiscard]] const Sent* usable(Tick tick) const;

    Tick tick_;
    std::uint32_t turn_ = 0;
    bool any_acknowledged_ = false;
    std::array<Tick, list_count> newest_{};  // the newest acknowledged snapshot with each list, if `usable` agrees
    std::vector<std::uint32_t> editions_;    // by SliceId

    // A ring. What is looked at for every record stands apart from the records, so that it is in the cache.
    std::uint32_t unacknowledged_ = 0;  // a bit for each record, like the next
    std::uint32_t acknowledged_ = 0;
    std::array<Tick, protocol::snapshots_remembered> ticks_{};
    std::array<Sent, protocol::snapshots_remembered> sent_;
};

}  // namespace farplane::match
