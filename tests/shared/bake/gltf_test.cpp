#include <fmt/format.h>
#include <meshoptimizer.h>

#ifdef FARPLANE_DRACO
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#endif

#include <nlohmann/json.hpp>

#include "tests/shared/bake/model_files.hpp"

namespace farplane::bake {
namespace {

using mesh::Finish;
using mesh::Ramp;
using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

enum ComponentType { int16 = 5122, uint8 = 5121, uint16 = 5123, float32 = 5126 };

constexpr std::array<float, 9> corners{0, 0, 0, 2, 0, 0, 0, 4, 0};

Vec3 at(int x, int y, int z) { return {Fixed::from_int(x), Fixed::from_int(y), Fixed::from_int(z)}; }
auto is_the_triangle() { return UnorderedElementsAre(at(0, 0, 0), at(2, 0, 0), at(0, 4, 0)); }

// Starts as one triangle that faces +z in the file, and is changed by each test.
class Gltf : public ModelFiles {
protected:
    Gltf() {
        folder.write("four.png", four_colours_png());
        attribute("POSITION") = add_accessor(raw(corners), float32, "VEC3");
    }

    int add_view(const std::string& bytes) {
        file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        return static_cast<int>(file["bufferViews"].size()) - 1;
    }

    int add_accessor(const std::string& bytes, ComponentType component, const std::string& type, int count = 3) {
        file["accessors"].push_back(
            {{"bufferView", add_view(bytes)}, {"componentType", component}, {"type", type}, {"count", count}});
        return static_cast<int>(file["accessors"].size()) - 1;
    }

    // Every corner at one place in the texture.
    int add_uvs(float u, float v) { return add_accessor(raw(std::array{u, v, u, v, u, v}), float32, "VEC2"); }

    Json& primitive() { return file["meshes"][0]["primitives"][0]; }
    Json& attribute(const std::string& name) { return primitive()["attributes"][name]; }
    Json& material() { return file["materials"][0]; }
    Json& base_texture() { return material()["pbrMetallicRoughness"]["baseColorTexture"]; }

    std::string text() {
        folder.write("t.bin", buffer);
        return file.dump();
    }
    mesh::MeshData loaded() { return load("t.gltf", text()); }
    mesh::Face face() { return loaded().faces.at(0); }
    Fixed facing() { return mesh::Mesh(loaded()).face_normals().back().z; }

    std::string buffer;
    Json file = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"material": 0}]}], "materials": [{}], "buffers": [{"uri": "t.bin"}],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{}], "images": [{"uri": "four.png"}]})");
};

TEST_F(Gltf, QuantisedAndInterleavedPositionsAreRead) {
    file["extensionsRequired"] = {"KHR_mesh_quantization"};
    attribute("POSITION") =
        add_accessor(raw(std::array<std::uint16_t, 12>{0, 0, 0, 9, 2, 0, 0, 9, 0, 4, 0, 9}), uint16, "VEC3");
    file["bufferViews"].back()["byteStride"] = 8;
    EXPECT_THAT(loaded().vertices, is_the_triangle());

    attribute("POSITION") =
        add_accessor(raw(std::array<std::int16_t, 9>{0, 0, 0, -32768, 0, 0, 0, 32767, 0}), int16, "VEC3");
    file["accessors"].back()["normalized"] = true;
    file["nodes"][0]["scale"] = {-2, 4, 1};
    EXPECT_THAT(loaded().vertices, is_the_triangle());
}

TEST_F(Gltf, ASparseAccessorReplacesSomeElements) {
    file["accessors"][0].erase("bufferView");
    const int indices = add_view("\1\2");
    const int values = add_view(raw(corners).substr(12));
    file["accessors"][0]["sparse"] = {{"count", 2},
                                      {"indices", {{"bufferView", indices}, {"componentType", uint8}}},
                                      {"values", {{"bufferView", values}}}};
    EXPECT_THAT(loaded().vertices, is_the_triangle());
}

TEST_F(Gltf, StripsAndFansFaceOneWayAndLinesAreLeftOut) {
    attribute("POSITION") = add_accessor(raw(corners) + raw(std::array<float, 3>{2, 4, 0}), float32, "VEC3", 4);
    primitive()["mode"] = 5;
    EXPECT_EQ(loaded().faces.size(), 2U);
    EXPECT_EQ(facing(), -1_fx);
    primitive()["mode"] = 6;
    primitive()["indices"] = add_accessor(raw(std::array<std::uint8_t, 4>{0, 1, 3, 2}), uint8, "SCALAR", 4);
    EXPECT_EQ(facing(), -1_fx);
    primitive()["mode"] = 1;
    expect_refusal("t.gltf", text(), "has no faces");
}

TEST_F(Gltf, NodesAreScaledTurnedAndMovedInThatOrder) {
    file["nodes"] = Json::parse(R"([{"children": [1], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,5,1]},
        {"mesh": 0, "scale": [3, 1, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [1, 0, 0]}])");
    EXPECT_THAT(loaded().vertices, UnorderedElementsAre(at(1, 0, -5), at(1, 6, -5), at(-3, 0, -5)));
    file["nodes"][1]["scale"][0] = -3;
    EXPECT_EQ(facing(), -1_fx) << "a mirrored node keeps its front";
}

TEST_F(Gltf, OnlyTheVisibleNodesOfTheChosenSceneAreRead) {
    file["nodes"] = Json::parse(R"([{"mesh": 0, "translation": [9, 9, 9]}, {"mesh": 0},
        {"children": [0], "extensions": {"KHR_node_visibility": {"visible": false}}}])");
    file["scenes"].push_back({{"nodes", {1, 2}}});
    file["scene"] = 1;
    EXPECT_THAT(loaded().vertices, is_the_triangle());
}

TEST_F(Gltf, EachInstanceIsPlaced) {
    file["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        add_accessor(raw(std::array<float, 6>{0, 0, 1, 0, 0, 2}), float32, "VEC3", 2);
    file["nodes"][0]["scale"] = {1, 1, 3};
    EXPECT_THAT(loaded().vertices,
                testing::AllOf(testing::SizeIs(6), testing::IsSupersetOf({at(0, 0, -3), at(0, 0, -6)})));
}

TEST_F(Gltf, MorphTargetsHaveTheirDefaultWeights) {
    primitive()["targets"][0]["POSITION"] = add_accessor(raw(corners), float32, "VEC3");
    file["meshes"][0]["weights"] = {0.5};
    EXPECT_THAT(loaded().vertices, testing::Contains(at(0, 6, 0)));
    file["nodes"][0]["weights"] = {0};
    EXPECT_THAT(loaded().vertices, is_the_triangle());
}

TEST_F(Gltf, ASkinnedMeshFollowsItsJointsAndNotItsNode) {
    file["nodes"] = Json::parse(
        R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 0, 3]}, {"translation": [0, 0, 7]}])");
    file["scenes"][0]["nodes"] = {0, 1, 2};
    const std::string unbind = raw(std::array<float, 16>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1});
    file["skins"][0] = {{"joints", {1, 2}}, {"inverseBindMatrices", add_accessor(unbind + unbind, float32, "MAT4", 2)}};
    attribute("JOINTS_0") =
        add_accessor(raw(std::array<std::uint8_t, 12>{0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0}), uint8, "VEC4");
    attribute("WEIGHTS_0") =
        add_accessor(raw(std::array<float, 12>{1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0}), float32, "VEC4");
    EXPECT_THAT(loaded().vertices, UnorderedElementsAre(at(0, 0, -2), at(2, 0, -6), at(0, 4, -4)));
}

TEST_F(Gltf, ColoursAreLinearAndMultiplyEachOther) {
    material()["pbrMetallicRoughness"]["baseColorFactor"] = {0.147, 0.147, 0.147, 1};  // 0.42 in sRGB
    EXPECT_EQ(face().tone, 10);
    material()["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 0, 1};
    attribute("COLOR_0") =
        add_accessor(raw(std::array<std::uint8_t, 9>{0, 255, 255, 0, 255, 255, 0, 255, 255}), uint8, "VEC3");
    file["accessors"].back()["normalized"] = true;
    EXPECT_EQ(face().ramp, Ramp::green);
    material()["extensions"]["KHR_materials_pbrSpecularGlossiness"]["diffuseFactor"] = {1, 0, 1, 1};
    EXPECT_EQ(face().ramp, Ramp::blue);
}

TEST_F(Gltf, ATextureFollowsItsCoordinatesSamplerAndTransform) {
    base_texture()["index"] = 0;
    attribute("TEXCOORD_0") = add_uvs(0.25, 0.25);
    attribute("TEXCOORD_1") = add_uvs(1.25, 0.25);
    EXPECT_EQ(face().ramp, Ramp::red);
    base_texture()["texCoord"] = 1;
    EXPECT_EQ(face().ramp, Ramp::red);
    for (const int clamp_or_mirror : {33071, 33648}) {
        file["samplers"][0]["wrapS"] = clamp_or_mirror;
        EXPECT_EQ(face().ramp, Ramp::green);
    }
    // The extension's own example, which picks out the lower left quarter.
    base_texture()["extensions"]["KHR_texture_transform"] =
        Json::parse(R"({"texCoord": 0, "offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5]})");
    EXPECT_EQ(face().ramp, Ramp::blue);
}

TEST_F(Gltf, AnImageMayBeInABufferOrMissing) {
    base_texture()["index"] = 0;
    attribute("TEXCOORD_0") = add_uvs(0.75, 0.75);
    file["images"][0] = {{"bufferView", add_view(four_colours_png())}};
    EXPECT_EQ(face().ramp, Ramp::yellow);
    file["images"][0] = {{"uri", "Textures/colour%20map.png"}};
    EXPECT_THAT(load_all("t.gltf", text()).warnings,
                ElementsAre(HasSubstr("its texture \"Textures/colour map.png\" is missing")));
}

TEST_F(Gltf, ABufferMayBeADataUri) {
    file["buffers"][0]["uri"] =
        "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAgEAAAAAAAA==";
    EXPECT_THAT(loaded().vertices, is_the_triangle());
}

TEST_F(Gltf, AFaceGlowsIfItIsUnlitOrEmitsEnough) {
    material()["emissiveFactor"] = {0, 0.2, 0.2};
    EXPECT_EQ(face().finish, Finish::matte);
    material()["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"] = 20;
    EXPECT_EQ(std::pair(face().finish, face().ramp), std::pair(Finish::glow, Ramp::cyan));

    folder.write("four.png", png(2, {{0, 0, 0, 255}, {255, 20, 20, 255}}));
    material() = {{"emissiveFactor", {1, 1, 1}}, {"emissiveTexture", {{"index", 0}}}};
    attribute("TEXCOORD_0") = add_uvs(0.25, 0);
    EXPECT_EQ(face().finish, Finish::matte);
    attribute("TEXCOORD_0") = add_uvs(0.75, 0);
    EXPECT_EQ(std::pair(face().finish, face().ramp), std::pair(Finish::glow, Ramp::red));

    material() = Json::parse(
        R"({"extensions": {"KHR_materials_unlit": {}}, "pbrMetallicRoughness": {"baseColorFactor": [0.133, 0.133, 0.133, 1]}})");
    EXPECT_EQ(face().finish, Finish::glow);
    EXPECT_EQ(face().tone, 6) << "it is 102 in sRGB, and grey goes up by 17";
}

TEST_F(Gltf, TheAlphaModeSaysWhatIsLeftOut) {
    material()["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, 0.3};
    material()["alphaMode"] = "BLEND";
    EXPECT_EQ(loaded().faces.size(), 1U);
    material()["alphaMode"] = "MASK";
    expect_refusal("t.gltf", text(), "transparent");
    material()["alphaCutoff"] = 0.25;
    EXPECT_EQ(loaded().faces.size(), 1U);

    folder.write("four.png", png(1, {{9, 9, 9, 0}}));
    base_texture()["index"] = 0;
    attribute("TEXCOORD_0") = add_uvs(0, 0);
    expect_refusal("t.gltf", text(), "transparent");
    material()["alphaMode"] = "OPAQUE";
    EXPECT_EQ(loaded().faces.size(), 1U);
}

TEST_F(Gltf, ADoubleSidedSheetHasABack) {
    material()["doubleSided"] = true;
    EXPECT_EQ(loaded().faces.size(), 2U);
    EXPECT_EQ(facing(), 1_fx);
}

TEST_F(Gltf, AnUnknownExtensionIsRefusedByNameIfItIsRequired) {
    file["extensionsUsed"] = {"KHR_materials_clearcoat", "KHR_texture_basisu"};
    EXPECT_THAT(load_all("t.gltf", text()).warnings, ElementsAre(HasSubstr("KHR_texture_basisu")));
    file["extensionsRequired"] = file["extensionsUsed"];
    expect_refusal("t.gltf", text(), "requires the extension \"KHR_texture_basisu\"");
    file["asset"]["version"] = "3.0";
    expect_refusal("t.gltf", text(), "needs glTF \"3.0\"");
}

TEST_F(Gltf, MeshoptCompressionIsUndone) {
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), 3, 12));
    file["extensionsRequired"] = {"EXT_meshopt_compression"};
    buffer.assign(packed.begin(), packed.end());
    Json& settings = file["bufferViews"][0]["extensions"]["EXT_meshopt_compression"];
    settings = {{"buffer", 0}, {"byteLength", packed.size()}, {"byteStride", 12}, {"count", 3}, {"mode", "ATTRIBUTES"}};
    EXPECT_THAT(loaded().vertices, is_the_triangle());
    settings["byteStride"] = 6;
    expect_refusal("t.gltf", text(), "does not go with");
}

TEST_F(Gltf, DracoCompressionIsUndoneOrRefusedByName) {
    file["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    file["accessors"][0].erase("bufferView");
    Json& settings = primitive()["extensions"]["KHR_draco_mesh_compression"];
    settings = {{"bufferView", 0}, {"attributes", {{"POSITION", 0}}}};
    expect_refusal("t.gltf", text(), "KHR_draco_mesh_compression");
#ifdef FARPLANE_DRACO
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), &corners[0], &corners[3], &corners[6]);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    settings["bufferView"] = add_view({packed.data(), packed.size()});
    EXPECT_THAT(loaded().vertices, is_the_triangle());
    EXPECT_EQ(facing(), -1_fx);
#endif
}

TEST_F(Gltf, Version1NamesItsParts) {
    file = Json::parse(R"({"asset": {"version": "1.0"}, "scene": "s", "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"]}}, "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}, "material": "p"}]}},
        "materials": {"p": {"values": {"diffuse": [0, 0, 1, 1]}}}, "buffers": {"b": {"uri": "t.bin"}},
        "accessors": {"a": {"bufferView": "v", "byteStride": 12, "componentType": 5126, "count": 3, "type": "VEC3"}},
        "bufferViews": {"v": {"buffer": "b", "byteLength": 36}}})");
    EXPECT_THAT(loaded().vertices, is_the_triangle());
    EXPECT_EQ(face().ramp, Ramp::blue);
}

TEST_F(Gltf, WhatPointsOutsideTheFileIsRefused) {
    const Json whole = file;
    for (const auto& [place, cause] : {std::pair("/accessors/0/count", "past the end of its bufferView"),
                                       {"/bufferViews/0/byteLength", "past the end of its buffer"},
                                       {"/nodes/0/mesh", "its \"mesh\" names one of the \"meshes\" that is not there"},
                                       {"/accessors/0/componentType", "no type of number"},
                                       {"/nodes/0/scale", "its \"scale\" must be a list of numbers"}}) {
        file = whole;
        file[Json::json_pointer(place)] = 99;
        expect_refusal("t.gltf", text(), cause);
    }
}

}  // namespace
}  // namespace farplane::bake
