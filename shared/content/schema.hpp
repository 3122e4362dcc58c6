#pragma once

#include <cstdint>
#include <string_view>

#include "shared/content/source.hpp"
#include "shared/sim/data/content.hpp"

namespace farplane::content {

// Raised, with protocol_version, whenever the schema reads a different key or range.
inline constexpr std::uint16_t pack_version = 2;

// The two data files that are in no folder, without their ".toml".
inline constexpr std::string_view object_classes_file = "fittings";
inline constexpr std::string_view tuning_file = "tuning";

inline constexpr std::size_t max_title_bytes = 32;
inline constexpr std::size_t max_description_bytes = 160;

// Every key of every data file, with its range. The ranges are what keeps the simulation from overflowing.
[[nodiscard]] sim::Content read_content(Source& source);

}  // namespace farplane::content
