#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "server/match/stats/nemeses.hpp"
#include "shared/sight/debrief.hpp"

namespace farplane::match {

// The part of a Standing that its player is told.
[[nodiscard]] sight::Performance performance_of(const Standing& standing);

// A finished round, with its pilots and wings compared once for all their debriefs. Those who have left can still be
// someone's nemesis, but have no place and win no accolade.
class RoundReview {
public:
    // The standings are in the order of their points.
    RoundReview(std::vector<Standing> standings, std::span<const Kill> kills);

    // All but its id, mode and outcome. Nothing for someone who was not in the round.
    [[nodiscard]] std::optional<sight::Debrief> debrief_of(ParticipantId pilot) const;

private:
    // The scoreboard's order: points, then kills, and then fewer deaths.
    using Merit = std::tuple<std::int32_t, std::int32_t, std::int32_t>;

    struct Winner {
        sight::AccoladeKind kind{};
        std::size_t position = 0;
        std::int32_t figure = 0;
    };

    struct WingTotal {
        std::vector<std::size_t> positions;
        std::int64_t points = 0;
    };

    [[nodiscard]] static Merit merit_of(sim::Score score) { return {score.points, score.kills, -score.deaths}; }
    void find_winners();
    [[nodiscard]] sight::WingReport report_on(WingId id) const;

    std::vector<Standing> standings_;
    std::vector<std::optional<Nemesis>> nemeses_;
    std::unordered_map<ParticipantId, std::size_t> positions_;
    std::array<std::vector<Merit>, sim::kind_count<Team>> pilots_merits_;  // by Team, highest first
    std::vector<Winner> winners_;
    std::map<WingId, WingTotal> wings_;
    std::array<std::vector<std::int64_t>, 2> wings_points_;  // by side_of(team), highest first
    std::array<std::int64_t, 2> teams_points_{};             // likewise
};

}  // namespace farplane::match
