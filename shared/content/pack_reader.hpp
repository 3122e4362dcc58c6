#pragma once

#include <cstddef>
#include <span>

#include "shared/sim/data/content.hpp"

namespace farplane::content {

inline constexpr std::uint32_t pack_magic = 0x4B505046;  // "FPPK"

// Throws BadInput.
[[nodiscard]] sim::Content read_pack(std::span<const std::byte> bytes);

}  // namespace farplane::content
