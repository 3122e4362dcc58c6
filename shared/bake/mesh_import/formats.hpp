#pragma once

#include <string_view>

#include "shared/bake/mesh_import/raw_mesh.hpp"
#include "shared/bake/mesh_import/side_files.hpp"

namespace farplane::bake::mesh_import {

// One reader for each format. `contents` is what the mesh file holds, without a byte order mark. Each is safe on any
// bytes, and throws BadInput.
using FormatReader = void(std::string_view contents, SideFiles& files, RawMesh& mesh);

FormatReader read_obj;
FormatReader read_gltf;  // GLB too
FormatReader read_stl;
FormatReader read_ply;
FormatReader read_off;
FormatReader read_tri;

}  // namespace farplane::bake::mesh_import
