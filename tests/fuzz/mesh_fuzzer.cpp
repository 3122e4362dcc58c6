// Every format of mesh file, from its bytes to a coloured and simplified mesh.

#include <fstream>

#include "shared/bake/mesh_file.hpp"
#include "shared/system/error.hpp"
#include "shared/system/files.hpp"
#include "tests/fuzz/kit/fuzzer.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::fuzz {
namespace {

std::string_view name_for(std::string_view text) {
    if (text.starts_with("ply")) return "mesh.ply";
    if (text.starts_with("solid")) return "mesh.stl";
    if (text.starts_with("OFF") || text.starts_with("COFF")) return "mesh.off";
    if (text.starts_with('{') || text.starts_with("glTF")) return "mesh.gltf";
    return text.starts_with("mtllib") ? "mesh.obj" : "mesh.tri";
}

}  // namespace

void try_input(net::ByteView input) {
    static const ScratchFolder folder;
    const std::string_view text = chars_of(input);
    const std::filesystem::path file = folder.path() / name_for(text);
    std::ofstream(file, std::ios::binary) << text;

    constexpr std::size_t few_triangles = 3;
    const bake::MeshFit fitted{.longest_side = 1000_fx, .max_triangles = few_triangles};
    try {
        const mesh::MeshData data = bake::load_mesh_file(file, input.size() % 2 == 0 ? bake::MeshFit{} : fitted).mesh;
        require(!mesh::Mesh(data).faces().empty(), "a mesh has faces");
    } catch (const BadInput&) {
        return;
    }
}

std::vector<net::Bytes> genuine_inputs() {
    std::vector<net::Bytes> inputs;
    for (const std::string_view text : {
             "4 ; vertices\n9 9 9\n9 -9 -9\n-9 9 -9\n-9 -9 9.5e0\n4\n0 1 2\n0 3 1\n0 2 3\n1 3 2\n",
             "OFF\n6 2 0\n0 0 0\n4 0 0\n4 4 0\n2 1 0\n0 4 0\n0 0 3\n5 0 1 2 3 4 255 0 0\n3 0 1 5 0.1 0.2 1.0\n",
             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty uchar red\n"
             "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 9\n1 0 9\n0 2 200\n3 0 1 2\n",
             "ply\nformat binary_little_endian 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
             "property list uchar int vertex_indices\nend_header\n0000\1aaaa",
             "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
             "endsolid a\n",
             // It is its own material library.
             "mtllib mesh.obj\nnewmtl a\nKd 1 0 0\nKe 0.1\nd 1\nmap_Kd -s 2 2 -clamp on a.png\nusemtl a\nv 0 0 0 1 1 "
             "1\n"
             "v 1 0 0\nv 1 1 0\nv 0 1 1\nvt 0 1\nf 1/1 2/1 3/1 \\\n-1/1\nf 1 3 2\nf 1 4 2\n",
             R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"skins":[{"joints":[0]}],
                 "nodes":[{"mesh":0,"skin":0,"scale":[1,2,-1],"weights":[1],
                           "extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}],
                 "meshes":[{"primitives":[{"mode":5,"material":0,"targets":[{"POSITION":0}],"indices":1,
                     "attributes":{"POSITION":0,"COLOR_0":0,"TEXCOORD_0":0,"JOINTS_0":2,"WEIGHTS_0":0}}]}],
                 "materials":[{"doubleSided":true,"alphaMode":"MASK","pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
                 "textures":[{"source":0}],"images":[{"uri":"a.png"}],
                 "accessors":[{"bufferView":0,"componentType":5121,"count":4,"type":"VEC3","normalized":true},
                     {"componentType":5121,"count":4,"type":"SCALAR","sparse":{"count":4,
                         "indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}}},
                     {"componentType":5121,"count":4,"type":"VEC4"}],
                 "bufferViews":[{"buffer":0,"byteLength":12}],"buffers":[{"uri":"data:;base64,AAECA2QAAABkZABk"}]})",
         }) {
        inputs.push_back(net::WireWriter().raw(bytes_of(text)).bytes());
    }
    return inputs;
}

}  // namespace farplane::fuzz
