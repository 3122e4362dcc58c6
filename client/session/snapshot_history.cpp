#include "client/session/snapshot_history.hpp"

#include "shared/protocol/prefetch.hpp"

namespace farplane::session {

SnapshotHistory::Lists& SnapshotHistory::make_room_for(Tick tick) {
    ticks_[place_of(tick)].reset();
    return lists_[place_of(tick)];
}

// On a good link, a list's baselines are from one and two periods of its tier ago, or a snapshot more.
void SnapshotHistory::prefetch_after(Tick newest) const {
    const Tick next = newest + protocol::snapshot_interval;
    const auto prefetch_list = [&](protocol::Tier tier, Ticks age) {
        protocol::prefetch(std::span(lists_[place_of(next - age)][index_of(tier)]));
    };
    for (int periods = 0; periods <= 3; ++periods) {
        prefetch_list(protocol::Tier::full, periods * protocol::spacing_of(protocol::Tier::full));
        if (periods <= 2)
            prefetch_list(protocol::Tier::reduced, periods * protocol::spacing_of(protocol::Tier::reduced));
        if (periods <= 1) prefetch_list(protocol::Tier::sparse, periods * protocol::spacing_of(protocol::Tier::sparse));
    }
}

const protocol::Edition* SnapshotHistory::baseline_for(const protocol::SliceHeader& header) const {
    const auto slice = slices_.find(header.slice);
    if (header.baseline_age == 0 || slice == slices_.end()) return nullptr;
    const std::size_t number = header.edition + protocol::editions_remembered - header.baseline_age;
    const std::optional<protocol::Edition>& edition = slice->second.editions[number % protocol::editions_remembered];
    return edition ? &*edition : nullptr;
}

void SnapshotHistory::add(const protocol::SliceHeader& header, const protocol::ContactList& contacts) {
    Slice& slice = slices_[header.slice];
    slice.newest = header.edition;
    std::optional<protocol::Edition>& edition = slice.editions[header.edition];
    if (!edition) edition.emplace();
    edition->tick = header.tick;
    edition->contacts = contacts;
}

void SnapshotHistory::clear() {
    ticks_ = {};
    slices_.clear();
}

}  // namespace farplane::session
