#include <array>

#include "shared/bake/mesh_import/formats.hpp"
#include "shared/bake/mesh_import/tokenizer.hpp"

namespace farplane::bake::mesh_import {

void read_tri(std::string_view contents, SideFiles& /*files*/, RawMesh& mesh) {
    Tokenizer tokens(contents, ';');
    const std::uint32_t vertices = tokens.count("the vertex count");
    RawMesh::expect_points(vertices);
    for (std::uint32_t i = 0; i < vertices; ++i) mesh.add_point(tokens.point());

    const std::uint32_t triangles = tokens.count("the triangle count");
    RawMesh::expect_triangles(triangles);
    const auto corner = [&tokens] { return Corner{.point = tokens.count("a vertex index")}; };
    for (std::uint32_t i = 0; i < triangles; ++i) {
        const std::array clockwise{corner(), corner(), corner()};
        mesh.add_polygon(std::array{clockwise[0], clockwise[2], clockwise[1]});
    }
    if (const std::string_view extra = tokens.next(); !extra.empty()) tokens.fail(extra, "the end of the file");
}

}  // namespace farplane::bake::mesh_import
