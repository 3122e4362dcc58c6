#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/arranged/match_plan.hpp"

namespace farplane::arranged {

// A round that was played to its end.
struct PlayedRound {
    Team winner = Team::none;
    std::string json;  // Its result, as any round's is written.
};

enum class MatchEnding : std::uint8_t { none, played, forfeit, cancelled };

// How a match stands, or how it ended.
struct MatchResult {
    std::string id;  // The name of its folder.
    std::string began;
    std::string ended;
    std::vector<PlayedRound> rounds;
    MatchEnding ending = MatchEnding::none;
    Team winner = Team::none;

    [[nodiscard]] int rounds_won_by(Team team) const;

    // None while they are level.
    [[nodiscard]] Team leader() const;
};

// Nothing if the match is decided.
[[nodiscard]] std::optional<settings::RoundSpec> next_round_of(const MatchPlan& plan, const MatchResult& result);

[[nodiscard]] std::string_view keyword_of(MatchEnding ending);

// The text of result.json.
[[nodiscard]] std::string to_json(const MatchPlan& plan, const MatchResult& result);

// All that a server needs to take a match up again.
struct SavedMatch {
    std::string plan_text;
    MatchResult result;
};

[[nodiscard]] std::string to_json(const SavedMatch& saved);

// Throws BadInput.
[[nodiscard]] SavedMatch parse_saved_match(const std::string& json);

}  // namespace farplane::arranged
