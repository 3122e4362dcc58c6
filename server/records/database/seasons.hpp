#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/log/log.hpp"
#include "server/records/database/sqlite.hpp"

// Totals and ratings are kept by season. Rounds count for the newest one.
namespace farplane::records {

inline constexpr std::size_t max_seasons = 1000;
inline constexpr std::size_t max_season_name_bytes = 48;

// The first season begins by itself, with the first round.
inline constexpr std::string_view first_season_name = "Season 1";

struct Season {
    std::int64_t id = 0;
    std::string name;
    log::WallTime began;
    std::int64_t rounds = 0;
    std::int64_t players = 0;
};

// The newest comes first.
[[nodiscard]] std::vector<Season> list_seasons(Database& database);

// By its name, in any letter case. No name is the newest. Nothing if there is no such season.
[[nodiscard]] std::optional<Season> find_season(Database& database, std::string_view name = {});

// Within a transaction. Throws BadInput if the name is taken or too long, or if there are max_seasons already.
Season begin_season(Database& database, std::string_view name, log::WallTime now);

}  // namespace farplane::records
