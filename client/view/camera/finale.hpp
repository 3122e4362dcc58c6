#pragma once

#include <optional>

#include "client/view/camera/vantage.hpp"
#include "shared/sight/sight.hpp"

namespace farplane {

// How long ago the round was decided, in seconds. Only for a Sight of its results.
[[nodiscard]] Fixed time_in_results(const Sight& sight);

// During the results of a round that a capital ship lost: a slow pass along it, on its sunlit side.
[[nodiscard]] std::optional<Vantage> finale(const Sight& sight);

}  // namespace farplane
