#include "server/records/database/schema.hpp"

#include <fmt/format.h>

#include "shared/system/error.hpp"
#include "shared/system/file_lock.hpp"

namespace farplane::records {
namespace {

constexpr std::string_view database_file_name = "records.db";
constexpr std::int64_t schema_version = 1;

// docs/community.md describes these tables to hosts, who may query them.
constexpr const char* schema = R"(
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL,
        seconds_under_name INTEGER NOT NULL,
        first_seen INTEGER NOT NULL,
        last_seen INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX players_by_name ON players (folded_name);

    CREATE TABLE seasons (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        began INTEGER NOT NULL,
        rounds INTEGER NOT NULL DEFAULT 0,
        players INTEGER NOT NULL DEFAULT 0
    ) STRICT;

    CREATE TABLE totals (
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        season INTEGER NOT NULL REFERENCES seasons,
        rating REAL NOT NULL,
        duels INTEGER NOT NULL,
        rounds INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        seconds_played INTEGER NOT NULL,
        points INTEGER NOT NULL,
        kills INTEGER NOT NULL,
        human_kills INTEGER NOT NULL,
        deaths INTEGER NOT NULL,
        assists INTEGER NOT NULL,
        shots INTEGER NOT NULL,
        hits INTEGER NOT NULL,
        damage INTEGER NOT NULL,
        PRIMARY KEY (player, season)
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX totals_by_rating ON totals (season, rating DESC, kills DESC, player);
    CREATE INDEX totals_by_kills ON totals (season, kills DESC, player);

    -- To count a season's players would take longer than all the rest of a leaderboard.
    CREATE TRIGGER totals_added AFTER INSERT ON totals BEGIN
        UPDATE seasons SET players = players + 1 WHERE id = new.season;
    END;
    CREATE TRIGGER totals_deleted AFTER DELETE ON totals BEGIN
        UPDATE seasons SET players = players - 1 WHERE id = old.season;
    END;

    CREATE TABLE held_names (
        skeleton TEXT PRIMARY KEY,
        player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
        name TEXT NOT NULL
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX held_names_by_player ON held_names (player);

    -- Each server has a copy of the held names, and reads them again when this count has changed.
    CREATE TABLE held_name_changes (count INTEGER NOT NULL) STRICT;
    INSERT INTO held_name_changes VALUES (0);
    CREATE TRIGGER name_held AFTER INSERT ON held_names BEGIN UPDATE held_name_changes SET count = count + 1; END;
    CREATE TRIGGER name_released AFTER DELETE ON held_names BEGIN UPDATE held_name_changes SET count = count + 1; END;
)";

// A commit reaches the disk before it returns, what is deleted is overwritten, and the write-ahead log shrinks again
// after a large round.
constexpr const char* connection_options = R"(
    PRAGMA synchronous = FULL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA journal_size_limit = 16777216;
)";

std::int64_t version_of(Database& database) { return database.integer("PRAGMA user_version"); }

// SQLite does not wait for another connection while it changes the journal's mode, so servers take turns at this.
void create_tables(Database& database) {
    const FileLock turn = FileLock::wait_for(lock_file_in(database.file().parent_path()));
    if (version_of(database) != 0) return;
    database.run("PRAGMA journal_mode = WAL");
    database.write([&] {
        database.run_script(schema);
        database.run(fmt::format("PRAGMA user_version = {}", schema_version));
    });
}

}  // namespace

Database open_database(const std::filesystem::path& folder) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    if (error) throw Failure(fmt::format("{}: cannot make the folder: {}", folder.string(), error.message()));

    Database database(folder / database_file_name);
    database.run_script(connection_options);
    if (version_of(database) == 0) create_tables(database);
    if (version_of(database) != schema_version) {
        throw Failure(fmt::format("{}: a later Farplane wrote it: upgrade this server", database.file().string()));
    }
    return database;
}

std::optional<Database> open_existing_database(const std::filesystem::path& folder) {
    std::error_code ignored;
    if (!std::filesystem::exists(folder / database_file_name, ignored)) return std::nullopt;
    return open_database(folder);
}

}  // namespace farplane::records
