#pragma once

#include <filesystem>

#include "shared/system/folders.hpp"

namespace farplane::app {

// Where the game keeps what is the player's.
struct UserFiles {
    std::filesystem::path config = config_folder();
    std::filesystem::path data = data_folder();
    std::filesystem::path cache = cache_folder();

    [[nodiscard]] std::filesystem::path settings() const { return config / "settings.toml"; }
    [[nodiscard]] std::filesystem::path known_servers() const { return data / "known_servers"; }
    [[nodiscard]] std::filesystem::path screenshots() const { return data / "screenshots"; }
    [[nodiscard]] std::filesystem::path replays() const { return data / "replays" / ""; }
    [[nodiscard]] std::filesystem::path recent_replays() const { return replays() / "recent" / ""; }
    [[nodiscard]] std::filesystem::path videos() const { return data / "videos"; }
    [[nodiscard]] std::filesystem::path pilot_record() const { return data / "pilot.db"; }
    [[nodiscard]] std::filesystem::path hosting() const { return data / "hosting"; }
    [[nodiscard]] std::filesystem::path packs() const { return cache / "packs"; }

    // Copy 1 is the player's own identity.
    [[nodiscard]] std::filesystem::path key(int copy = 1) const {
        return data / (copy == 1 ? "player.key" : "player-" + std::to_string(copy) + ".key");
    }
};

}  // namespace farplane::app
