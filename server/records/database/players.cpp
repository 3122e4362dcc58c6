#include "server/records/database/players.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "server/records/database/held_names.hpp"
#include "server/records/database/schema.hpp"
#include "shared/system/error.hpp"
#include "shared/text/clean_text.hpp"

namespace farplane::records {

std::optional<Player> find_player(Database& database, const net::PublicKey& key) {
    Rows row = database.query("SELECT id, name, seconds_under_name, first_seen, last_seen FROM players WHERE key = ?1",
                              net::to_string(key));
    if (!row.next()) return std::nullopt;
    return Player{.id = row.integer(0),
                  .key = key,
                  .name = row.text(1),
                  .time_under_name = std::chrono::seconds(row.integer(2)),
                  .first_seen = time_from_column(row.integer(3)),
                  .last_seen = time_from_column(row.integer(4))};
}

Player player_named(Database& database, std::string_view name) {
    std::optional<net::PublicKey> key = holder_of(database, name);
    if (!key) {
        std::vector<std::string> keys;
        constexpr std::string_view sql =
            "SELECT key FROM players WHERE folded_name = ?1 ORDER BY last_seen DESC LIMIT 2";
        for (Rows rows = database.query(sql, folded(name)); rows.next();) keys.push_back(rows.text(0));
        if (keys.size() > 1) {
            throw BadInput(
                fmt::format("several have played as \"{}\": give a key, such as {}", name, fmt::join(keys, " or ")));
        }
        if (!keys.empty()) key = net::parse_public_key(keys.front());
    }
    const std::optional<Player> player = key ? find_player(database, *key) : std::nullopt;
    if (!player) throw BadInput(fmt::format("nobody called \"{}\" is on record", name));
    return *player;
}

Player note_visit(Database& database, const net::PublicKey& key, std::string_view name, std::chrono::seconds played,
                  log::WallTime now) {
    constexpr std::string_view sql = R"(
        INSERT INTO players (key, name, folded_name, seconds_under_name, first_seen, last_seen)
        VALUES (?1, ?2, ?3, ?4, ?5, ?5)
        ON CONFLICT (key) DO UPDATE SET
            name = ?2, folded_name = ?3, last_seen = ?5,
            seconds_under_name = ?4 + iif(folded_name = ?3, seconds_under_name, 0))";
    database.run(sql, net::to_string(key), name, folded(name), std::int64_t{played.count()}, to_column(now));
    return *find_player(database, key);
}

bool delete_player(Database& database, const net::PublicKey& key) {
    const std::optional<Player> player = find_player(database, key);
    if (player) database.run("DELETE FROM players WHERE id = ?1", player->id);
    return player.has_value();
}

void delete_surplus_players(Database& database, std::int64_t limit) {
    const std::int64_t surplus = database.integer("SELECT count(*) FROM players") - limit;
    if (surplus <= 0) return;
    constexpr std::string_view sql = R"(
        DELETE FROM players WHERE id IN (
            SELECT id FROM players ORDER BY id IN (SELECT player FROM held_names), last_seen LIMIT ?1))";
    database.run(sql, surplus);
}

}  // namespace farplane::records
