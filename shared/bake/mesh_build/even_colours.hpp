#pragma once

#include <span>
#include <vector>

#include "shared/bake/mesh_build/paint.hpp"

namespace farplane::bake::mesh_build {

// A texture gives each face a slightly different colour. Matched to the palette one by one, the two triangles of a
// panel would get different tones, and a smooth hull a patchwork of ramps. So faces that look alike are averaged.
struct EvenedColour {
    Colour of_panel;  // shared by faces that lie flat together
    Colour of_paint;  // shared by faces of one paint
};

// One for each face. A face that has no texture keeps its colour.
[[nodiscard]] std::vector<EvenedColour> even_out_colours(const mesh::MeshData& mesh,
                                                         std::span<const FaceSurface> surfaces);

}  // namespace farplane::bake::mesh_build
