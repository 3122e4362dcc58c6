#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "server/match/arrangement.hpp"
#include "server/settings/server_settings.hpp"
#include "shared/content/library.hpp"

namespace farplane::arranged {

inline constexpr std::array<Team, 2> both_teams{Team::red, Team::blue};

// One value for each of red and blue.
template <typename Value>
struct ByTeam {
    Value red{};
    Value blue{};

    [[nodiscard]] Value& operator[](Team team) { return team == Team::red ? red : blue; }
    [[nodiscard]] const Value& operator[](Team team) const { return team == Team::red ? red : blue; }
};

struct TeamPlan {
    std::string name;
    std::vector<net::PublicKey> players;
};

// What a match file says. docs/matches.md explains each field.
struct MatchPlan {
    std::string text;  // Of the file, which is kept for a restart.

    std::string name;
    ByTeam<TeamPlan> teams;
    std::vector<settings::RoundSpec> rounds;
    std::optional<settings::RoundSpec> tiebreak;
    bool play_all = false;

    match::Arrangement arrangement;
    int pauses = 3;  // For each team, in each round.
    Duration pause_length = std::chrono::minutes(2);
    std::optional<Duration> ready_limit;
};

// These throw BadInput, with the file and the line.
[[nodiscard]] MatchPlan load_plan(const std::filesystem::path& file, const content::Library& library);
[[nodiscard]] MatchPlan parse_plan(std::string text, const std::filesystem::path& file,
                                   const content::Library& library);

// Throws BadInput if the content has no such round, or its mode has no teams.
[[nodiscard]] match::RotationEntry find_round(const settings::RoundSpec& spec, const content::Library& library);

}  // namespace farplane::arranged
