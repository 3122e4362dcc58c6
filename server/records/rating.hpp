#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

// An Elo rating in which each kill of one person by another is a game, called a duel. AI takes no part in it.
namespace farplane::records {

struct Rating {
    double value = 1000;
    std::int64_t duels = 0;  // those that have counted
};

// Positions in a list of ratings.
struct Duel {
    std::size_t winner = 0;
    std::size_t loser = 0;
};

// Moves the ratings by one round's duels. The order of the duels makes no difference.
void rate_round(std::span<Rating> ratings, std::span<const Duel> duels);

}  // namespace farplane::records
