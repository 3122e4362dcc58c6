#pragma once

#include <optional>

#include "shared/archive/bits.hpp"
#include "shared/content/source.hpp"

namespace farplane::content {

// Vertices are rounded to 1/32 unit and put in the order of their first use. No coordinate is past +-3,000.
void write_mesh(BitWriter& bits, const mesh::MeshData& mesh);

// Safe on any bits. Nothing unless they hold a mesh of at least one face, within the limits.
[[nodiscard]] std::optional<mesh::MeshData> read_mesh(BitReader& bits, const MeshLimits& limits);

}  // namespace farplane::content
