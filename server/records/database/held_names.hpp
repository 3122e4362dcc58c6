#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/records/database/players.hpp"

// A player may hold one name. Nobody else can then use it, or one that looks like it.
namespace farplane::records {

// A name is released once its holder has been away for this long.
inline constexpr std::chrono::days name_held_for{180};

// Who holds each skeleton.
using HeldNames = std::unordered_map<std::string, net::PublicKey>;

[[nodiscard]] HeldNames read_held_names(Database& database);

// It differs after any change to the held names, by any server.
[[nodiscard]] std::int64_t held_name_changes(Database& database);

[[nodiscard]] std::optional<net::PublicKey> holder_of(Database& database, std::string_view name);

// Empty if they hold none.
[[nodiscard]] std::string name_held_by(Database& database, const Player& player);

// The player holds their present name from now on, in place of any other. Nothing changes if someone else holds it, or
// if it is the name of everyone who has not chosen one.
void hold_name(Database& database, const Player& player);

// They have to earn a name afresh.
void release_name(Database& database, const Player& player);

void release_lapsed_names(Database& database, log::WallTime now);

}  // namespace farplane::records
