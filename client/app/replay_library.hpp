#pragma once

#include <filesystem>
#include <vector>

#include "client/app/user_files.hpp"
#include "client/ui/ui_state.hpp"

// The player's replays. The *recent* ones are in a folder of their own, where each new round deletes the oldest. The
// others are *kept*, and the game never deletes them.

namespace farplane::app {

// The recent ones and then the kept ones, each with the last written first.
[[nodiscard]] std::vector<ui::ReplayListing> list_own_replays(const UserFiles& files, ui::Notices& notices);

[[nodiscard]] bool is_recent_replay(const UserFiles& files, const std::filesystem::path& file);

// Moves a recent replay to the kept ones, and returns where it now is. Throws Failure.
[[nodiscard]] std::filesystem::path keep_replay(const UserFiles& files, const std::filesystem::path& file);

}  // namespace farplane::app
