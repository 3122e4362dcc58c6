#include <algorithm>
#include <cctype>

#include "tests/shared/bake/model_files.hpp"

namespace farplane::bake {
namespace {

// A tetrahedron with sides of 1, 2 and 3 along the axes, in each format.
const std::string points = "0 0 0\n1 0 0\n0 2 0\n0 0 3\n";
const std::string faces = "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";
const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const std::string tri = "4 ; vertices\n" + points + "4\n0 1 2\n0 3 1\n0 2 3\n1 3 2\n";
const std::string off = "OFF\n# a comment\n4 4 0\n" + points + faces;
constexpr std::array<std::array<float, 3>, 12> soup{{{0, 0, 0},
                                                     {0, 2, 0},
                                                     {1, 0, 0},
                                                     {0, 0, 0},
                                                     {1, 0, 0},
                                                     {0, 0, 3},
                                                     {0, 0, 0},
                                                     {0, 0, 3},
                                                     {0, 2, 0},
                                                     {1, 0, 0},
                                                     {0, 2, 0},
                                                     {0, 0, 3}}};

std::string ply(const std::string& format, int vertices, const std::string& body) {
    return "ply\nformat " + format + " 1.0\nelement vertex " + std::to_string(vertices) +
           "\nproperty float x\nproperty float y\nproperty float z\nelement face 4\nproperty list uchar int "
           "vertex_indices\nend_header\n" +
           body;
}

std::string binary_ply() {
    std::string body = raw(soup);
    for (int i = 0; i < 12; i += 3) body += '\3' + raw(std::array{i, i + 1, i + 2});
    return ply("binary_little_endian", 12, body);
}

std::string stl(bool binary) {
    std::string text = binary ? std::string(80, ' ') + raw(4) : "solid t\n";
    for (std::size_t i = 0; i < soup.size(); ++i) {
        if (i % 3 == 0) text += binary ? std::string(12, '\0') : "facet normal 0 0 0\nouter loop\n";
        const auto [x, y, z] = soup[i];
        text += binary ? raw(soup[i])
                       : "vertex " + std::to_string(x) + " " + std::to_string(y) + " " + std::to_string(z) + "\n";
        if (i % 3 == 2) text += binary ? std::string(2, '\0') : "endloop\nendfacet\n";
    }
    return binary ? text : text + "endsolid t\n";
}

std::string gltf(const std::string& buffer, const std::string& node) {
    return R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0)" + node +
           R"(}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],"bufferViews":[{"buffer":0,"byteLength":144}],
           "accessors":[{"bufferView":0,"componentType":5126,"count":12,"type":"VEC3"}],"buffers":[{"byteLength":144)" +
           buffer + "}]}";
}

// Each node but the last has the next for a child, `copies` times over. The last has the mesh.
std::string gltf_chain(int nodes, int copies = 1) {
    std::string parents;
    for (int child = 1; child < nodes; ++child) {
        std::string children = std::to_string(child);
        for (int i = 1; i < copies; ++i) children += "," + std::to_string(child);
        parents += R"({"children":[)" + children + "]},";
    }
    std::string json = gltf(R"(,"uri":"t.bin")", "");
    return json.insert(json.find(R"({"mesh":0)"), parents);
}

std::string glb(std::string json = gltf("", "")) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string chunks = raw(static_cast<int>(json.size())) + "JSON" + json + raw(144) + raw("BIN") + raw(soup);
    return "glTF" + raw(2) + raw(static_cast<int>(chunks.size()) + 12) + chunks;
}

std::string as_windows_saves(const std::string& text) {
    std::string saved = "\xEF\xBB\xBF";
    for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
    return saved;
}

class MeshFile : public ModelFiles {
protected:
    void expect_tetrahedron(const std::string& name, const std::string& contents) {
        const mesh::MeshData mesh = load(name, contents);
        EXPECT_EQ(mesh.vertices.size(), 4U) << name;
        EXPECT_EQ(std::ranges::count(mesh.vertices, z_axis * -3), 1) << name;
        EXPECT_EQ(volume(mesh), 1) << name;
    }
};

TEST_F(MeshFile, EveryFormatGivesTheSameSolidWithZMirrored) {
    folder.write("t.bin", raw(soup));
    for (const auto& [extension, text] : {std::pair<std::string, std::string>(".obj", obj),
                                          {".tri", tri},
                                          {".off", off},
                                          {".stl", stl(false)},
                                          {".ply", ply("ascii", 4, points + faces)},
                                          {".gltf", gltf(R"(,"uri":"t.bin")", "")}}) {
        expect_tetrahedron("t" + extension, text);
        std::string shouted = extension;
        for (char& c : shouted) c = static_cast<char>(std::toupper(c));
        expect_tetrahedron("vaisseau léger" + shouted, as_windows_saves(text));
    }
    expect_tetrahedron("b.stl", stl(true));
    expect_tetrahedron("b.ply", binary_ply());
    expect_tetrahedron("b.glb", glb());
    expect_tetrahedron("two.stl", stl(false) + "solid empty\nendsolid empty\n");
}

TEST_F(MeshFile, ObjTakesEveryWayOfWritingAFace) {
    const std::string vertices = obj.substr(0, obj.find('f'));
    expect_tetrahedron("slashes.obj",
                       vertices + "vt 0 0\nvn 0 0 1\nf 1/1 3/1 2/1\nf 1//1 2//1 4//1\nf 1/1/1 4/1/1 3/1/1\nf -3 -2 -1");
    expect_tetrahedron("continued.obj",
                       vertices + "f 1 3 \\\n 2 # a note\nf 1 2\\\r\n4\n\n\tf\t1 4 3\nl 1 2\nf 2 3 4\n");
    expect_tetrahedron("faces_first.obj", obj.substr(vertices.size()) + vertices);
    expect_tetrahedron("commas.obj", "v 0,0 0 0 1\nv 1,0 0 0\nv 0 +2. 0\nv 0 0 0,3E1\n" + obj.substr(vertices.size()));
}

TEST_F(MeshFile, OffAndPlyFollowTheirHeaders) {
    expect_tetrahedron("halved.off", "4OFF 4 4 0\n0 0 0 2\n2 0 0 2\n0 4 0 2\n0 0 6 2\n" + faces);
    std::string big_endian;
    const auto append = [&big_endian](const std::string& bytes) { big_endian.append(bytes.rbegin(), bytes.rend()); };
    for (const auto& point : soup) {
        for (const float coordinate : point) append(raw(coordinate));
    }
    for (int i = 0; i < 12; ++i) append(i % 3 == 0 ? raw(i) + '\3' : raw(i));
    expect_tetrahedron("big.ply", ply("binary_big_endian", 12, big_endian));
    expect_refusal("t.off", "nOFF\n5\n", "nOFF");
    expect_refusal("t.off", "OFF BINARY\n", "BINARY");
}

TEST_F(MeshFile, ASolidIsTurnedRightSideOutButASheetIsLeft) {
    expect_tetrahedron("inside_out.tri", "4\n" + points + "4\n0 2 1\n0 1 3\n0 3 2\n1 2 3\n");
    folder.write("t.bin", raw(soup));
    EXPECT_EQ(volume(load("mirrored.gltf", gltf(R"(,"uri":"t.bin")", R"(,"scale":[-2,1,1])"))), 2);
    EXPECT_EQ(volume(load("bowl.off", "OFF\n4 3 0\n" + points + "3 0 1 2\n3 0 3 1\n3 1 3 2\n")), -1);
}

TEST_F(MeshFile, FitsAnyUnitOffsetAndAxes) {
    const std::string far_and_small = "OFF\n4 4 0\n1e6 0 0\n1000000.001 0 0\n1e6 0.002 0\n1e6 0 0.003\n" + faces;
    const mesh::MeshData mesh = load("t.off", far_and_small, {.forward = y_axis, .up = z_axis, .length = 20_fx});
    EXPECT_NEAR(volume(mesh), 1000, 0.1);
    EXPECT_EQ(std::ranges::count(mesh.vertices, Vec3{-5_fx, -15_fx, 10_fx}), 1);
    EXPECT_NEAR(volume(load("t.obj", obj, {.longest_side = 6_fx})), 8, 0.001);
    expect_refusal("t.off", far_and_small, "more than 16000 units");
}

TEST_F(MeshFile, KeepsFlatQuadsAndCutsUpTheRest) {
    const std::string corners = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nv 0 3 1\n";
    EXPECT_EQ(load("flat.obj", corners + "f 1 2 3 8\n").faces.size(), 1U);
    EXPECT_EQ(load("warped.obj", corners + "f 1 2 3 9\n").faces.size(), 2U);
    const mesh::Mesh concave(load("u.obj", corners + "f 1 2 3 4 5 6 7 8\n"));
    double area = 0;
    for (const mesh::Face& face : concave.faces()) {
        const auto corner = [&](std::size_t i) { return concave.vertices()[face.corners[i]]; };
        const Vec3 twice = cross(corner(1) - corner(0), corner(2) - corner(0));
        EXPECT_LT(twice.z.raw, 0);
        area += length(twice).to_double() / 2;
    }
    EXPECT_EQ(area, 7);
}

TEST_F(MeshFile, GltfNodesMayBe256DeepAndNoDeeper) {
    folder.write("t.bin", raw(soup));
    expect_tetrahedron("t.gltf", gltf_chain(256));
    expect_refusal("t.gltf", gltf_chain(257), "nodes nested more than 256 levels deep");
    expect_refusal("t.glb", glb(gltf_chain(50'000)), "nodes nested more than 256 levels deep");
}

TEST_F(MeshFile, GltfNodesThatLoopOrMultiplyAreRefused) {
    expect_refusal("t.gltf", gltf_chain(40, 2), "limit of 100000 nodes");
    expect_refusal("t.gltf", gltf("", R"(,"children":[0])"), "its own ancestor");
    expect_refusal("version_1.gltf", R"({"asset":{"version":"1.0"},"scene":"s","scenes":{"s":{"nodes":["a"]}},
                                         "nodes":{"a":{"children":["b"]},"b":{"children":["a"]}}})",
                   "its own ancestor");
}

TEST_F(MeshFile, DeepJsonIsRefusedInGltfAndGlb) {
    const std::string deep = gltf("", R"(,"extras":)" + std::string(200'000, '[') + std::string(200'000, ']'));
    expect_refusal("t.gltf", deep, "is nested more than 64 levels deep");
    expect_refusal("t.glb", glb(deep), "is nested more than 64 levels deep");
}

TEST_F(MeshFile, AGltfNameNeedNotBeUtf8) { expect_tetrahedron("t.glb", glb(gltf("", ",\"name\":\"l\xE9ger\""))); }

TEST_F(MeshFile, IsReadOnlyAsTheFormatThatItsNameGives) {
    expect_refusal("collada.gltf", R"(["<COLLADA><a><a></a></a></COLLADA>"])", "it is not glTF");
}

TEST_F(MeshFile, AFileThatSaysItIsTooLargeIsRefusedBeforeItIsRead) {
    expect_refusal("t.tri", "6000001\n", "limit of 6000000 vertices");
    expect_refusal("t.tri", "0\n2000001\n", "limit of 2000000 triangles");
    expect_refusal("t.off", "OFF\n0 1 0\n4097", "limit of 4096 corners");
}

TEST_F(MeshFile, RefusalsNameTheFileAndTheCause) {
    expect_refusal("t.fbx", obj, "must end in");
    expect_refusal("t.obj", "", "is empty");
    expect_refusal("t.obj", "v 0 0 0\n", "no faces");
    expect_refusal("t.obj", obj + "f 1 2 9\n", "line 9 has \"9\" where the index of one of the 4 vertices");
    expect_refusal("t.obj", "v 0 0\n" + obj, "line 1 ends where a coordinate");
    expect_refusal("t.tri", "4\n" + points + "1\n0 1 4\n", "vertex 4");
    expect_refusal("t.tri", "1\n0 0 O\n", "line 2 has \"O\"");
    expect_refusal("t.tri", tri + "0 1 2\n", "the end of the file");
    expect_refusal("t.off", "OFF\n1 1 0\nnan 0 0\n", "not a number");
    expect_refusal("t.ply", ply("ascii", 4, points + faces.substr(8) + "3 0 1 4\n"), "vertex 4");
    expect_refusal("t.ply", ply("ascii", 2'000'000'000, points), "cut short");
    for (const auto& [name, whole] : {std::pair<std::string, std::string>("t.tri", tri),
                                      {"t.off", off},
                                      {"t.stl", stl(false)},
                                      {"b.stl", stl(true)},
                                      {"t.ply", ply("ascii", 4, points + faces)},
                                      {"b.ply", binary_ply()}}) {
        expect_refusal(name, whole.substr(0, whole.size() - 12), "cut short");
    }
    expect_refusal("t.glb", glb().substr(0, glb().size() - 12), "cannot be read");
    expect_refusal("t.gltf", gltf("", ",,"), "JSON is broken");
    expect_refusal("t.gltf", gltf(R"(,"uri":"lost%20one.bin")", ""), "its buffer \"lost one.bin\" is missing");
    folder.write("short.bin", "abc");
    expect_refusal("t.gltf", gltf(R"(,"uri":"short.bin")", ""), "its buffer \"short.bin\" is cut short");
    expect_refusal("t.glb", "version https://git-lfs.github.com/spec/v1\n", "Git LFS");
}

}  // namespace
}  // namespace farplane::bake
