#pragma once

#include <filesystem>
#include <span>

#include "shared/bake/report.hpp"
#include "shared/content/library.hpp"

namespace farplane::bake {

// Reads the built-in assets, then each mod folder in turn, and reports every mistake with its file and line. Where
// there are any, the library lacks whatever they spoil, which may be its pack.
[[nodiscard]] content::Library bake_library(std::span<const std::filesystem::path> mods, Report& report);

// Only the pack of the standard rules. Throws BadInput.
[[nodiscard]] content::ContentPack bake_content(std::span<const std::filesystem::path> mods = {});

}  // namespace farplane::bake
