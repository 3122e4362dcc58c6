#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "server/records/database/players.hpp"
#include "server/records/database/seasons.hpp"
#include "server/records/rating.hpp"
#include "server/records/results/round_result.hpp"

namespace farplane::records {

// What one player has done in one season.
struct Totals {
    Rating rating;
    std::int64_t rounds = 0;
    std::int64_t wins = 0;
    std::int64_t seconds_played = 0;
    std::int64_t points = 0;
    std::int64_t kills = 0;
    std::int64_t human_kills = 0;
    std::int64_t deaths = 0;
    std::int64_t assists = 0;
    std::int64_t shots = 0;
    std::int64_t hits = 0;
    std::int64_t damage = 0;
};

// The sums, by their names in the database and in JSON.
inline constexpr auto summed_fields = std::to_array<std::pair<std::string_view, std::int64_t Totals::*>>({
    {"rounds", &Totals::rounds},
    {"wins", &Totals::wins},
    {"seconds_played", &Totals::seconds_played},
    {"points", &Totals::points},
    {"kills", &Totals::kills},
    {"human_kills", &Totals::human_kills},
    {"deaths", &Totals::deaths},
    {"assists", &Totals::assists},
    {"shots", &Totals::shots},
    {"hits", &Totals::hits},
    {"damage", &Totals::damage},
});

// Nothing if they have not played in it.
[[nodiscard]] std::optional<Totals> find_totals(Database& database, std::int64_t player_id, const Season& season);

// Within a transaction. Adds the round to the newest season, for each person who played in it. Those who have now
// played for `regular_after` under one name hold it, unless that is zero. Returns how many people there were.
std::size_t add_round(Database& database, const RoundResult& result, std::chrono::seconds regular_after);

}  // namespace farplane::records
