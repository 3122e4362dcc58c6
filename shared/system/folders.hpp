#pragma once

#include <filesystem>

namespace farplane::inline system {

// The user's own folders for Farplane, by the XDG rules. They may not exist yet.
[[nodiscard]] std::filesystem::path config_folder();
[[nodiscard]] std::filesystem::path data_folder();
[[nodiscard]] std::filesystem::path cache_folder();

// Replaces a leading "~/" as a shell would, for paths that none has seen. Throws BadInput if HOME is not set.
[[nodiscard]] std::filesystem::path expand_home(const std::filesystem::path& path);

// The ships, weapons, arenas and scenarios that come with the programs: share/farplane beside their own folder.
[[nodiscard]] std::filesystem::path assets_folder();

}  // namespace farplane::inline system
