#pragma once

#include <filesystem>
#include <span>

#include "shared/content/content_pack.hpp"

namespace farplane::bake {

// The built-in assets, then each mod folder in turn: a file adds to those before it, or replaces the one of its name.
// A tuning.toml changes only the keys that it gives. Throws BadInput, naming the file and the line.
[[nodiscard]] content::ContentPack bake_content(std::span<const std::filesystem::path> mods = {});

}  // namespace farplane::bake
