// The mesh formats that the project reads by itself, and its first look at those that Assimp reads.

#include "shared/bake/mesh_file.hpp"
#include "shared/bake/mesh_import/raw_mesh.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "tests/fuzz/kit/fuzzer.hpp"
#include "tests/support/scratch_folder.hpp"

#include <fstream>

namespace farplane::fuzz {
namespace {

void load(std::string_view name, std::string_view text, const bake::MeshFit& fit) {
    static const ScratchFolder folder;
    std::ofstream(folder.path() / name) << text;
    const mesh::MeshData data = bake::load_mesh_file(folder.path() / name, fit);
    require(!mesh::Mesh(data).faces().empty(), "a mesh has faces");
}

}  // namespace

void try_input(net::ByteView input) {
    const std::string_view text = chars_of(input);
    const bake::MeshFit fit = input.size() % 2 == 0 ? bake::MeshFit{} : bake::MeshFit{.longest_side = 1000_fx};
    try {
        if (text.starts_with("ply")) return void(bake::mesh_import::count_faces(".ply", text));
        if (text.starts_with("solid")) return void(bake::mesh_import::count_faces(".stl", text));
        load(text.starts_with("OFF") ? "mesh.off" : "mesh.tri", text, fit);
    } catch (const BadInput&) {
        return;
    }
}

std::vector<net::Bytes> genuine_inputs() {
    std::vector<net::Bytes> inputs;
    for (const std::string_view text : {
             "4 ; vertices\n9 9 9\n9 -9 -9\n-9 9 -9\n-9 -9 9.5e0\n4\n0 1 2\n0 3 1\n0 2 3\n1 3 2\n",
             "OFF\n6 2 0\n0 0 0\n4 0 0\n4 4 0\n2 1 0\n0 4 0\n0 0 3\n5 0 1 2 3 4 255 0 0\n3 0 1 5 0.1 0.2 1.0\n",
             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nelement face 1\n"
             "property list uchar int vertex_indices\nend_header\n0\n1\n2\n3 0 1 2\n",
             "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
             "property list uchar int vertex_indices\nend_header\n0000\1aaaa",
             "solid a\nfacet normal 0 0 1\nouter loop\nendloop\nendfacet\nendsolid a\n",
         }) {
        inputs.push_back(net::WireWriter().raw(bytes_of(text)).bytes());
    }
    return inputs;
}

}  // namespace farplane::fuzz
