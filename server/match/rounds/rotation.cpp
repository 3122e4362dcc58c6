#include "server/match/rounds/rotation.hpp"

#include <utility>

namespace farplane {

void Rotation::set_list(const std::vector<Stage>& list) {
    if (list == list_) return;
    list_ = list;
    position_ = 0;
}

Stage Rotation::upcoming() const { return queued_.value_or(list_[position_]); }

PlannedRound Rotation::advance() {
    if (const std::optional<Stage> queued = std::exchange(queued_, std::nullopt)) return insert(*queued);
    current_ = {list_[position_], std::exchange(next_listed_seed_, seeds_.next())};
    position_ = (position_ + 1) % list_.size();
    return current_;
}

PlannedRound Rotation::repeat() { return insert(current_.stage); }

PlannedRound Rotation::insert(Stage stage) {
    // Not the seed itself, which for the first round would give what `seeds_` gives.
    current_ = {stage, Random(current_.seed + 1).next()};
    return current_;
}

}  // namespace farplane
