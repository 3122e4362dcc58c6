#include "server/records/rating.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

namespace farplane::records {
namespace {

// Elo's K: the most that one duel moves a rating.
constexpr double stake = 12;

// A lead of this much is odds of ten to one.
constexpr double tenfold_lead = 400;

// However often two people destroy each other in a round, it counts as no more duels than this. So a friend who keeps
// still is worth little.
constexpr std::int64_t most_duels_of_a_pair = 3;

// All of a round's duels are judged by the ratings at its start. More than this many at full stake would overshoot.
constexpr double most_duels_of_a_round = 20;

// A new key's rating is a guess, and costs nothing to make. A duel against one has this share of the stake, which grows
// to the whole as they fight.
constexpr double newcomers_share = 0.25;
constexpr double duels_to_be_known = 20;

// All the duels between two people.
struct Rivalry {
    std::int64_t duels = 0;
    std::int64_t won_by_first = 0;

    [[nodiscard]] std::int64_t counted() const { return std::min(duels, most_duels_of_a_pair); }
};

// By the positions of the two, the lower first.
using Rivalries = std::map<std::pair<std::size_t, std::size_t>, Rivalry>;

Rivalries rivalries_in(std::span<const Duel> duels) {
    Rivalries rivalries;
    for (const auto& [winner, loser] : duels) {
        if (winner == loser) continue;
        Rivalry& rivalry = rivalries[std::minmax(winner, loser)];
        ++rivalry.duels;
        if (winner < loser) ++rivalry.won_by_first;
    }
    return rivalries;
}

double chance_to_win(const Rating& player, const Rating& opponent) {
    return 1 / (1 + std::pow(10, (opponent.value - player.value) / tenfold_lead));
}

double share_of_stake_against(const Rating& opponent) {
    return std::lerp(newcomers_share, 1.0, std::min(static_cast<double>(opponent.duels) / duels_to_be_known, 1.0));
}

}  // namespace

void rate_round(std::span<Rating> ratings, std::span<const Duel> duels) {
    const Rivalries rivalries = rivalries_in(duels);
    std::vector<std::int64_t> counted(ratings.size());
    for (const auto& [pair, rivalry] : rivalries) {
        counted[pair.first] += rivalry.counted();
        counted[pair.second] += rivalry.counted();
    }

    const std::vector<Rating> before(ratings.begin(), ratings.end());
    for (const auto& [pair, rivalry] : rivalries) {
        const auto [first, second] = pair;
        const double share_won = static_cast<double>(rivalry.won_by_first) / static_cast<double>(rivalry.duels);
        const double surprise = share_won - chance_to_win(before[first], before[second]);
        const auto duels_of_the_busier = static_cast<double>(std::max(counted[first], counted[second]));
        const double damping = std::min(most_duels_of_a_round / duels_of_the_busier, 1.0);
        const double gain = stake * static_cast<double>(rivalry.counted()) * damping * surprise;
        ratings[first].value += gain * share_of_stake_against(before[second]);
        ratings[second].value -= gain * share_of_stake_against(before[first]);
    }
    for (std::size_t i = 0; i < ratings.size(); ++i) ratings[i].duels += counted[i];
}

}  // namespace farplane::records
