#pragma once

#include <array>
#include <map>
#include <optional>

#include "shared/protocol/slice.hpp"

namespace farplane::session {

// What the server has sent of other entities: the lists of the last second's snapshots, and the last editions of each
// slice. They are the baselines that it codes what follows against.
class SnapshotHistory {
public:
    using Lists = std::array<protocol::ContactList, protocol::listed_tiers.size()>;

    struct Slice {
        std::array<std::optional<protocol::Edition>, protocol::editions_remembered> editions;
        std::size_t newest = 0;
    };

    // Null if there was no snapshot then, or it is forgotten.
    [[nodiscard]] const Lists* lists_at(Tick tick) const {
        return ticks_[place_of(tick)] == tick ? &lists_[place_of(tick)] : nullptr;
    }

    // The place for a new snapshot's lists, which replace the oldest. They are not found until `confirm`.
    [[nodiscard]] Lists& make_room_for(Tick tick);
    void confirm(Tick tick) { ticks_[place_of(tick)] = tick; }

    // Starts loading what the snapshot after this one is likely to need, so that the cache misses overlap.
    void prefetch_after(Tick newest) const;

    // Null if the header has no baseline, or names one that is not there.
    [[nodiscard]] const protocol::Edition* baseline_for(const protocol::SliceHeader& header) const;
    void add(const protocol::SliceHeader& header, const protocol::ContactList& contacts);

    [[nodiscard]] const std::map<protocol::SliceId, Slice>& slices() const { return slices_; }

    void clear();

private:
    [[nodiscard]] static std::size_t place_of(Tick tick) {
        return tick.raw / protocol::snapshot_interval.count() % protocol::snapshots_remembered;
    }

    std::array<std::optional<Tick>, protocol::snapshots_remembered> ticks_;
    std::array<Lists, protocol::snapshots_remembered> lists_;
    std::map<protocol::SliceId, Slice> slices_;
};

}  // namespace farplane::session
