#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "server/match/match_settings.hpp"
#include "shared/math/random.hpp"

namespace farplane::match {

struct PlannedRound {
    RotationEntry entry;
    std::uint64_t seed = 0;
};

// Decides which round is played next, and with what seed.
//
// The seed of the Nth round from the list depends on the first seed and on N alone. Rounds that come between, because
// an admin queued one or one was started again, take theirs from the round before, and so disturb nothing.
class Rotation {
public:
    explicit Rotation(std::uint64_t first_seed) : seeds_(first_seed), next_listed_seed_(first_seed) {}

    // A list that differs from the last starts from its top. It must not be empty.
    void set_list(const std::vector<RotationEntry>& list);

    // To be played before the list goes on.
    void queue(const RotationEntry& entry) { queued_ = entry; }

    // Amends every round that it holds, for when their ids come to mean other things.
    void amend(const std::function<void(RotationEntry&)>& amend_entry);

    [[nodiscard]] const RotationEntry& current() const { return current_.entry; }
    [[nodiscard]] const RotationEntry& upcoming() const;
    [[nodiscard]] PlannedRound advance();
    [[nodiscard]] PlannedRound repeat();

private:
    PlannedRound insert(const RotationEntry& entry);

    std::vector<RotationEntry> list_;
    std::size_t position_ = 0;  // of the next round in the list
    std::optional<RotationEntry> queued_;
    Random seeds_;
    std::uint64_t next_listed_seed_;
    PlannedRound current_;
};

}  // namespace farplane::match
