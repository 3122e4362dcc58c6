#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "server/records/database/totals.hpp"

namespace farplane::records {

// Equal ratings are ordered by kills. Whoever was on record first wins any tie that is left.
enum class Ranking : std::uint8_t { rating, kills };

struct LeaderboardQuery {
    std::string season;  // empty for the newest
    Ranking by = Ranking::rating;
    std::int64_t offset = 0;
    std::int64_t limit = 100;
    std::optional<net::PublicKey> key;  // only this player's line, wherever it is
};

struct LeaderboardLine {
    std::int64_t rank = 0;  // from 1
    std::string key;
    std::string name;
    Totals totals;
};

struct Leaderboard {
    std::optional<Season> season;  // none before the first round
    std::vector<LeaderboardLine> lines;
};

// Throws BadInput if the query names a season that there is not.
[[nodiscard]] Leaderboard read_leaderboard(Database& database, const LeaderboardQuery& query);

// Nothing if they have not played in that season.
[[nodiscard]] std::optional<LeaderboardLine> find_line(Database& database, const Player& player, const Season& season,
                                                       Ranking by = Ranking::rating);

}  // namespace farplane::records
