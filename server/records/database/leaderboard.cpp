#include "server/records/database/leaderboard.hpp"

#include <fmt/format.h>

#include <utility>

#include "shared/system/error.hpp"

// Each query here walks one of the two indexes of `totals`, so none sorts the players.
namespace farplane::records {
namespace {

std::int64_t players_ahead_of(Database& database, const Player& player, const Totals& totals, const Season& season,
                              Ranking by) {
    constexpr std::string_view by_kills = R"(
        SELECT count(*) FROM totals WHERE season = ?1 AND kills >= ?2 AND (kills > ?2 OR player < ?3))";
    constexpr std::string_view by_rating = R"(
        SELECT count(*) FROM totals
        WHERE season = ?1 AND rating >= ?4 AND (rating > ?4 OR kills > ?2 OR (kills = ?2 AND player < ?3)))";
    if (by == Ranking::kills) return database.integer(by_kills, season.id, totals.kills, player.id);
    return database.integer(by_rating, season.id, totals.kills, player.id, totals.rating.value);
}

std::vector<LeaderboardLine> read_page(Database& database, const Season& season, const LeaderboardQuery& query) {
    constexpr std::string_view by_kills = R"(
        SELECT player FROM totals WHERE season = ?1 ORDER BY kills DESC, player LIMIT ?2 OFFSET ?3)";
    constexpr std::string_view by_rating = R"(
        SELECT player FROM totals WHERE season = ?1 ORDER BY rating DESC, kills DESC, player LIMIT ?2 OFFSET ?3)";

    std::vector<LeaderboardLine> lines;
    Rows page = database.query(query.by == Ranking::kills ? by_kills : by_rating, season.id, query.limit, query.offset);
    for (std::int64_t rank = query.offset + 1; page.next(); ++rank) {
        const std::int64_t id = page.integer(0);
        Rows player = database.query("SELECT key, name FROM players WHERE id = ?1", id);
        if (player.next()) lines.push_back({rank, player.text(0), player.text(1), *find_totals(database, id, season)});
    }
    return lines;
}

}  // namespace

Leaderboard read_leaderboard(Database& database, const LeaderboardQuery& query) {
    Leaderboard board;
    database.read([&] {
        board.season = find_season(database, query.season);
        if (!board.season) return;
        if (!query.key) {
            board.lines = read_page(database, *board.season, query);
        } else if (const std::optional<Player> player = find_player(database, *query.key)) {
            if (auto line = find_line(database, *player, *board.season, query.by)) board.lines = {std::move(*line)};
        }
    });
    if (!board.season && !query.season.empty()) throw BadInput(fmt::format("there is no season \"{}\"", query.season));
    return board;
}

std::optional<LeaderboardLine> find_line(Database& database, const Player& player, const Season& season, Ranking by) {
    const std::optional<Totals> totals = find_totals(database, player.id, season);
    if (!totals) return std::nullopt;
    const std::int64_t rank = players_ahead_of(database, player, *totals, season, by) + 1;
    return LeaderboardLine{rank, net::to_string(player.key), player.name, *totals};
}

}  // namespace farplane::records
