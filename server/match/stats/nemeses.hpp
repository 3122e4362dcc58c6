#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "server/match/standing.hpp"

namespace farplane::match {

// Whoever destroyed a player most often. Of two who did so equally often, it is the one who got there first.
struct Nemesis {
    std::size_t position = 0;  // among the standings
    std::int32_t kills = 0;
};

// One for each standing.
[[nodiscard]] std::vector<std::optional<Nemesis>> find_nemeses(std::span<const Standing> standings,
                                                               std::span<const Kill> kills);

}  // namespace farplane::match
