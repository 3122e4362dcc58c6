#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/records/database/leaderboard.hpp"
#include "server/records/results/round_result.hpp"

// The JSON of results, the leaderboard and exports, as docs/community.md describes it.
namespace farplane::records {

// What stands in a result for the name of a player who has been erased.
inline constexpr std::string_view erased_name = "Erased";

[[nodiscard]] std::string id_text(const RoundResult& result);

[[nodiscard]] std::string to_json(const RoundResult& result);
[[nodiscard]] std::string to_json(const Leaderboard& board);

// These two take the text of a result's file, and throw Failure, which names the file, if it is damaged.

// The round, with only this player's lines.
[[nodiscard]] std::string part_of_player(const std::filesystem::path& file, const std::string& text,
                                         const net::PublicKey& key);

// The whole result, with this player's lines still in it but without their key and their name.
[[nodiscard]] std::string without_player(const std::filesystem::path& file, const std::string& text,
                                         const net::PublicKey& key);

// All that the records hold of one key.
struct PlayerExport {
    net::PublicKey key;
    std::optional<Player> player;
    std::string held_name;
    std::vector<std::pair<Season, LeaderboardLine>> seasons;
    std::vector<std::string> rounds;  // each from part_of_player
};

[[nodiscard]] std::string to_json(const PlayerExport& all);

}  // namespace farplane::records
