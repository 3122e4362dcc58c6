#pragma once

#include <cstddef>
#include <vector>

#include "shared/content/asset_folders.hpp"

namespace farplane {

// Reads the files by the schema, and gives the bytes of their pack. Throws BadInput, naming the file and the line.
[[nodiscard]] std::vector<std::byte> bake_pack(const AssetFolders& folders);

}  // namespace farplane
