#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "shared/sim/round/round.hpp"

namespace farplane::sim {

struct Rules;
struct World;

// What stands at each team's base.
enum class Bases : std::uint8_t { none, cradles, capital_ships };

// A way to win. Each is one file in modes/, and one line of the table in mode.cpp.
struct Mode {
    std::string_view name;
    std::string_view title;
    std::string_view goal;  // one sentence for a player
    bool has_teams = false;
    Bases bases = Bases::none;

    // For this many players; 0 where the score does not end a round.
    std::int32_t (*score_limit)(const Rules&, std::int32_t players) = nullptr;

    // Puts the mode's objects into a fresh world. May be null.
    void (*begin)(World&, const Rules&) = nullptr;

    // Runs once a tick until the round is decided, after the fighting and with this tick's events.
    void (*step)(World&, const Rules&) = nullptr;
};

// In the order of ModeId.
[[nodiscard]] std::span<const Mode> all_modes();
[[nodiscard]] const Mode& mode_of(ModeId id);

}  // namespace farplane::sim
