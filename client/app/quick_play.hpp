#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <vector>

#include "shared/sim/data/content.hpp"

namespace farplane::app {

// Long enough for any mode to reach its own end.
inline constexpr Ticks quick_play_time_limit = std::chrono::minutes(30);

// The modes that have a turn in Quick play, starting with the one that is due after so many rounds.
[[nodiscard]] inline std::vector<sim::ModeId> quick_play_modes(const sim::Content& content,
                                                               std::int64_t rounds_played) {
    std::vector<sim::ModeId> modes;
    for (std::size_t i = 0; i < content.modes.size(); ++i) {
        if (content.modes[i].quick_play_turn > 0) modes.push_back(static_cast<sim::ModeId>(i));
    }
    std::ranges::stable_sort(modes, {}, [&](sim::ModeId mode) { return content[mode].quick_play_turn; });
    if (!modes.empty()) std::ranges::rotate(modes, modes.begin() + rounds_played % std::ssize(modes));
    return modes;
}

}  // namespace farplane::app
