#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/log/log.hpp"
#include "server/records/database/sqlite.hpp"
#include "shared/net/security/keys.hpp"

// The people on record, one for each key.
namespace farplane::records {

// Keys cost nothing to make, so there has to be a limit.
inline constexpr std::int64_t max_players_on_record = 250'000;

struct Player {
    std::int64_t id = 0;
    net::PublicKey key;
    std::string name;                        // the last that they played under
    std::chrono::seconds time_under_name{};  // since they last played under another
    log::WallTime first_seen;
    log::WallTime last_seen;
};

[[nodiscard]] std::optional<Player> find_player(Database& database, const net::PublicKey& key);

// Whoever holds the name, or else the one player who last played under it. Throws BadInput if none or several did.
[[nodiscard]] Player player_named(Database& database, std::string_view name);

// Notes that they have played this long under this name, and puts them on record if they are new.
Player note_visit(Database& database, const net::PublicKey& key, std::string_view name, std::chrono::seconds played,
                  log::WallTime now);

// Deletes them with their totals and their held name. False if they were not on record.
bool delete_player(Database& database, const net::PublicKey& key);

// Deletes players until `limit` are left: first those who hold no name, and of those the longest unseen. So a flood of
// new keys pushes out no regular.
void delete_surplus_players(Database& database, std::int64_t limit = max_players_on_record);

}  // namespace farplane::records
