#pragma once

#include <cstddef>

#include "shared/bake/mesh_import/gltf/document.hpp"
#include "shared/bake/mesh_import/material.hpp"

namespace farplane::bake::mesh_import::gltf {

// Which TEXCOORD_n each of a material's textures is laid out by.
struct UvSets {
    std::size_t base = 0;
    std::size_t emission = 0;
};

struct MappedMaterial {
    Material material;
    UvSets uv_sets;
};

[[nodiscard]] MappedMaterial read_material(Document& document, const JsonValue& json);

}  // namespace farplane::bake::mesh_import::gltf
