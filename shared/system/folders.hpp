#pragma once

#include <filesystem>

namespace farplane::inline system {

// The user's own folders for Farplane: where the XDG variables say, or else the system's usual ones. They may not exist
// yet.
[[nodiscard]] std::filesystem::path config_folder();
[[nodiscard]] std::filesystem::path data_folder();
[[nodiscard]] std::filesystem::path cache_folder();

// Replaces a leading "~/" as a shell would, for paths that none has seen. Throws BadInput if HOME is not set.
[[nodiscard]] std::filesystem::path expand_home(const std::filesystem::path& path);

// The ships, weapons, arenas and scenarios that come with the programs: share/farplane, in their own folder or beside
// it. Throws Failure if there is none.
[[nodiscard]] std::filesystem::path assets_folder();

// The copy of GNU Unifont that comes with the programs, or else the system's. It may not exist.
[[nodiscard]] std::filesystem::path unifont_file();

}  // namespace farplane::inline system
