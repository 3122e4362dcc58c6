#include "server/match/rounds/rotation.hpp"

#include <utility>

namespace farplane::match {

void Rotation::set_list(const std::vector<RotationEntry>& list) {
    if (list == list_) return;
    list_ = list;
    position_ = 0;
}

void Rotation::amend(const std::function<void(RotationEntry&)>& amend_entry) {
    for (RotationEntry& entry : list_) amend_entry(entry);
    if (queued_) amend_entry(*queued_);
    amend_entry(current_.entry);
}

const RotationEntry& Rotation::upcoming() const { return queued_ ? *queued_ : list_[position_]; }

PlannedRound Rotation::advance() {
    if (const std::optional<RotationEntry> queued = std::exchange(queued_, std::nullopt)) return insert(*queued);
    current_ = {list_[position_], std::exchange(next_listed_seed_, seeds_.next())};
    position_ = (position_ + 1) % list_.size();
    return current_;
}

PlannedRound Rotation::repeat() { return insert(current_.entry); }

PlannedRound Rotation::insert(const RotationEntry& entry) {
    // Not the seed itself, which for the first round would give what `seeds_` gives.
    current_ = {entry, Random(current_.seed + 1).next()};
    return current_;
}

}  // namespace farplane::match
