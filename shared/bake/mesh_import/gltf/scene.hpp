#pragma once

#include <cstddef>
#include <vector>

#include "shared/bake/mesh_import/gltf/document.hpp"
#include "shared/bake/mesh_import/gltf/transform.hpp"

namespace farplane::bake::mesh_import::gltf {

inline constexpr std::size_t max_node_depth = 256;

// A node with several parents counts once for each place in which it appears.
inline constexpr std::size_t max_nodes = 100'000;

struct PlacedNode {
    JsonValue node;
    Transform to_scene;
    bool visible = true;
};

// The nodes of the scene that the file asks for, or of its first. Parents come before their children.
[[nodiscard]] std::vector<PlacedNode> place_nodes(const Document& document);

}  // namespace farplane::bake::mesh_import::gltf
