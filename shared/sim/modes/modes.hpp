#pragma once

#include <algorithm>

#include "shared/sim/data/tuning.hpp"
#include "shared/sim/modes/mode.hpp"

namespace farplane::sim {

extern const Mode deathmatch_mode;
extern const Mode teams_mode;
extern const Mode capture_mode;
extern const Mode assault_mode;

[[nodiscard]] constexpr std::int32_t score_limit_for(const ScoreLimitTuning& limit, std::int32_t players) {
    return std::clamp(limit.base + limit.per_player * players, limit.least, limit.most);
}

}  // namespace farplane::sim
