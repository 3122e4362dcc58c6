#pragma once

#include "shared/content/source.hpp"
#include "shared/sim/content.hpp"

namespace farplane {

// Raised, with protocol_version, whenever the schema reads a different key or range.
inline constexpr std::uint16_t pack_version = 2;

// Every key of every data file, with its range. The ranges are what keeps the simulation from overflowing.
[[nodiscard]] Content read_content(Source& source);

}  // namespace farplane
