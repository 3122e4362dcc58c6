#pragma once

#include <span>

#include "shared/bake/mesh_import/gltf/accessors.hpp"
#include "shared/bake/mesh_import/gltf/materials.hpp"
#include "shared/bake/mesh_import/gltf/transform.hpp"
#include "shared/bake/mesh_import/raw_mesh.hpp"

namespace farplane::bake::mesh_import::gltf {

// How one copy of a mesh stands in the scene, before any animation.
struct MeshPose {
    Transform to_scene;
    std::span<const double> morph_weights;
    std::span<const Transform> joints;  // These place a skinned vertex, instead of `to_scene`.
};

struct MaterialUse {
    MaterialId id = MaterialId::none;
    UvSets uv_sets;
};

// Adds a primitive's triangles to the mesh. Points and lines add nothing.
void add_primitive(const JsonValue& primitive, const MeshPose& pose, const MaterialUse& material, Accessors& accessors,
                   RawMesh& mesh);

}  // namespace farplane::bake::mesh_import::gltf
