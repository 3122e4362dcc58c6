#pragma once

#include <span>
#include <string>
#include <vector>

#include "shared/bake/face_choice.hpp"
#include "shared/bake/mesh_import/material.hpp"
#include "shared/mesh/mesh.hpp"

namespace farplane::bake::mesh_build {

// What a file says of one face's look.
struct FaceSurface {
    const mesh_import::Material* material = nullptr;
    mesh_import::FaceColour colour;
};

// Gives each face its ramp, finish and tone. There is a surface for each face. Throws BadInput for a choice that
// matches no face.
void paint_faces(mesh::MeshData& mesh, std::span<const FaceSurface> surfaces, const ChosenFinishes& chosen);

// The materials and the colours that cover most of a mesh, the largest first.
[[nodiscard]] FaceChoices main_choices(const mesh::MeshData& mesh, std::span<const FaceSurface> surfaces);

}  // namespace farplane::bake::mesh_build
