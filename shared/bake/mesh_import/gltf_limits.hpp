#pragma once

#include <cstddef>
#include <string_view>

namespace farplane::bake::mesh_import {

inline constexpr std::size_t max_gltf_node_depth = 256;

// A node with several parents counts once for each place in which it appears.
inline constexpr std::size_t max_gltf_nodes = 100'000;

// Assimp recurses through a glTF or GLB file's JSON and through its tree of nodes, and copies a node for each of its
// parents. This throws BadInput for a file that would overflow the stack or fill the memory that way.
void check_gltf_limits(std::string_view contents);

}  // namespace farplane::bake::mesh_import
