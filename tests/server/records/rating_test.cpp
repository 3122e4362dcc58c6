#include "server/records/rating.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace farplane::records {
namespace {

constexpr Rating known{.value = 1000, .duels = 100};

TEST(Rating, MovesByElosFormula) {
    // At 400 behind, the chance to win is 1 in 11.
    std::vector<Rating> ratings = {known, {.value = 1400, .duels = 100}};
    rate_round(ratings, std::vector<Duel>{{0, 1}});
    EXPECT_NEAR(ratings[0].value, 1000 + 12 * 10 / 11.0, 1e-9);
    EXPECT_NEAR(ratings[1].value, 1400 - 12 * 10 / 11.0, 1e-9);
    EXPECT_EQ(ratings[0].duels, 101);
}

TEST(Rating, AHundredKillsOfOneFriendCountAsThree) {
    std::vector<Rating> ratings = {known, known};
    rate_round(ratings, std::vector<Duel>(100, {1, 0}));
    EXPECT_DOUBLE_EQ(ratings[1].value, 1018);
    EXPECT_EQ(ratings[1].duels, 103);
}

TEST(Rating, ANewKeyIsWorthAQuarterButLosesInFull) {
    std::vector<Rating> ratings = {known, {}};
    rate_round(ratings, std::vector<Duel>{{0, 1}});
    EXPECT_DOUBLE_EQ(ratings[0].value, 1001.5);
    EXPECT_DOUBLE_EQ(ratings[1].value, 994);
}

TEST(Rating, AHugeRoundCountsAsTwentyDuels) {
    std::vector<Rating> ratings(501, known);
    std::vector<Duel> duels;
    for (std::size_t loser = 1; loser <= 500; ++loser) duels.push_back({0, loser});
    rate_round(ratings, duels);
    EXPECT_NEAR(ratings[0].value, 1120, 1e-6);
}

TEST(Rating, FindsTheTrueOrderOfPlayers) {
    // The better of two wins three duels in four.
    constexpr std::size_t players = 5;
    std::vector<Rating> ratings(players);
    std::vector<Duel> round;
    for (std::size_t better = 0; better < players; ++better) {
        for (std::size_t worse = 0; worse < better; ++worse) {
            round.insert(round.end(), {{better, worse}, {better, worse}, {better, worse}, {worse, better}});
        }
    }
    for (int i = 0; i < 100; ++i) rate_round(ratings, round);
    for (std::size_t i = 1; i < players; ++i) EXPECT_GT(ratings[i].value, ratings[i - 1].value + 50);
    EXPECT_LT(ratings.back().value, 1200) << "it settles";
}

}  // namespace
}  // namespace farplane::records
