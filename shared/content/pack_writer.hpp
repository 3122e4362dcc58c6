#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "shared/content/source.hpp"

namespace farplane::content {

// Reads the whole schema from the source, and writes each answer down. Nothing if they take more than max_pack_bytes.
[[nodiscard]] std::optional<std::vector<std::byte>> write_pack(Source& source);

}  // namespace farplane::content
