#pragma once

#include "shared/content/source.hpp"
#include "shared/sim/content.hpp"

namespace farplane {

// Raise it whenever the schema asks a different question.
inline constexpr std::uint16_t pack_version = 1;

// Every key of every data file, with its range. The ranges are what keeps the simulation from overflowing.
[[nodiscard]] Content read_content(Source& source);

}  // namespace farplane
