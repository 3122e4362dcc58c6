#include "server/records/database/held_names.hpp"

#include "server/records/database/schema.hpp"
#include "shared/text/look_alike.hpp"

namespace farplane::records {
namespace {

// What a player is called who has not chosen a name.
constexpr std::string_view default_name = "Pilot";

}  // namespace

HeldNames read_held_names(Database& database) {
    HeldNames names;
    Rows rows = database.query("SELECT skeleton, key FROM held_names JOIN players ON id = player");
    while (rows.next()) {
        if (const auto key = net::parse_public_key(rows.text(1))) names.emplace(rows.text(0), *key);
    }
    return names;
}

std::int64_t held_name_changes(Database& database) { return database.integer("SELECT count FROM held_name_changes"); }

std::optional<net::PublicKey> holder_of(Database& database, std::string_view name) {
    const Skeletons skeletons = skeletons_of(name);
    Rows row = database.query("SELECT key FROM held_names JOIN players ON id = player WHERE skeleton IN (?1, ?2)",
                              skeletons[0], skeletons[1]);
    return row.next() ? net::parse_public_key(row.text(0)) : std::nullopt;
}

std::string name_held_by(Database& database, const Player& player) {
    Rows row = database.query("SELECT name FROM held_names WHERE player = ?1", player.id);
    return row.next() ? row.text(0) : "";
}

void hold_name(Database& database, const Player& player) {
    if (name_held_by(database, player) == player.name) return;
    const Skeletons skeletons = skeletons_of(player.name);
    if (look_alike(skeletons, skeletons_of(default_name))) return;
    const bool is_anothers =
        database.integer("SELECT count(*) FROM held_names WHERE skeleton IN (?1, ?2) AND player <> ?3", skeletons[0],
                         skeletons[1], player.id) > 0;
    if (is_anothers) return;

    database.run("DELETE FROM held_names WHERE player = ?1", player.id);
    for (const std::string& skeleton : skeletons) {
        database.run("INSERT OR IGNORE INTO held_names VALUES (?1, ?2, ?3)", skeleton, player.id, player.name);
    }
}

void release_name(Database& database, const Player& player) {
    database.run("DELETE FROM held_names WHERE player = ?1", player.id);
    database.run("UPDATE players SET seconds_under_name = 0 WHERE id = ?1", player.id);
}

void release_lapsed_names(Database& database, log::WallTime now) {
    database.run("DELETE FROM held_names WHERE player IN (SELECT id FROM players WHERE last_seen < ?1)",
                 to_column(now - name_held_for));
}

}  // namespace farplane::records
