#include <fmt/format.h>

#include "shared/system/folders.hpp"
#include "tests/shared/bake/model_files.hpp"

namespace farplane::bake {
namespace {

using mesh::Finish;
using mesh::Ramp;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n";

// A triangle that has the whole of its texture at one place.
std::string triangle_at(double u, double v) {
    return fmt::format("v {0} {1} 0\nv {0} {1} 1\nv {0} 9 0\nvt {0} {1}\nf -3/-1 -2/-1 -1/-1\n", u, v);
}

class MeshColours : public ModelFiles {
protected:
    MeshColours() { folder.write("four.png", four_colours_png()); }

    LoadedMesh with_material(const std::string& statements, const std::string& faces = triangle,
                             const MeshFit& fit = {}) {
        folder.write("m.mtl", "newmtl m\n" + statements + "\n");
        return load_all("m.obj", "mtllib m.mtl\nusemtl m\n" + faces, fit);
    }

    mesh::Face face_with(const std::string& statements, const std::string& faces = triangle) {
        return with_material(statements, faces).mesh.faces.at(0);
    }
};

TEST_F(MeshColours, MaterialsGiveRampAndFinish) {
    folder.write(
        "m.mtl",
        "\xEF\xBB\xBFnewmtl Material #2\r\nKd 0 0.5 0\r\nnewmtl Team_stripe\nKd 0.1 0.1 0.1\nnewmtl glow\nKd 0 1 1\n"
        "newmtl lamp\nKe 0.5 0 0\n");
    std::string obj;
    for (const std::string name : {"Material #2", "Team_stripe", "glow", "lamp"})
        obj += fmt::format("usemtl {}\n{}", name, triangle);
    std::vector<std::tuple<Ramp, Finish, int>> looks;
    for (const mesh::Face& face : load("m.obj", obj + "mtllib m.mtl\n").faces)
        looks.emplace_back(face.ramp, face.finish, face.tone);
    // The green is 128 where its ramp's body is 200, and 95% of that has the full tone of 15.
    EXPECT_EQ(looks, (decltype(looks){{Ramp::green, Finish::matte, 10},
                                      {Ramp::grey, Finish::team, 15},
                                      {Ramp::cyan, Finish::glow, 15},
                                      {Ramp::red, Finish::glow, 15}}));
}

TEST_F(MeshColours, ADarkMaterialStaysDarkButNeverVanishes) {
    EXPECT_EQ(face_with("Kd 0").tone, 2);
    EXPECT_EQ(face_with("Kd 0.21").tone, 5);
    EXPECT_EQ(face_with("Kd 0.42").tone, 10);
    EXPECT_EQ(face_with("Kd 0.64").tone, 15);
}

TEST_F(MeshColours, TheBuiltInMaterialsAndPureColoursHaveTheirWholeRamps) {
    const std::vector<std::pair<std::string, Ramp>> built_in{
        {"hull", Ramp::grey},   {"steel", Ramp::steel},    {"sand", Ramp::sand},         {"rust", Ramp::rust},
        {"olive", Ramp::olive}, {"canopy", Ramp::cyan},    {"panel", Ramp::blue},        {"hazard", Ramp::yellow},
        {"team", Ramp::red},    {"glow_fire", Ramp::fire}, {"glow_violet", Ramp::violet}};
    folder.write("farplane.mtl", read_file(assets_folder() / "meshes/farplane.mtl", 1 << 16));
    for (const auto& [name, ramp] : built_in) {
        const mesh::Face face =
            load("m.obj", fmt::format("mtllib farplane.mtl\nusemtl {}\n{}", name, triangle)).faces.at(0);
        EXPECT_EQ(std::pair(face.ramp, face.tone), std::pair(ramp, mesh::full_tone)) << name;
    }
    for (const auto& [colour, ramp] : {std::pair("1 0 0", Ramp::red),
                                       {"0 1 0", Ramp::green},
                                       {"0 0 1", Ramp::blue},
                                       {"1 1 0", Ramp::yellow},
                                       {"0 1 1", Ramp::cyan},
                                       {"1 0 1", Ramp::violet},
                                       {"1 0.5 0", Ramp::fire},
                                       {"1 1 1", Ramp::grey}}) {
        const mesh::Face face = face_with(fmt::format("Kd {}", colour));
        EXPECT_EQ(std::pair(face.ramp, face.tone), std::pair(ramp, mesh::full_tone)) << colour;
    }
}

TEST_F(MeshColours, TwoBrightColoursOfOneRampStayApart) {
    const mesh::MeshData mesh = with_material("Kd 1\nnewmtl grey\nKd 0.8", triangle + "usemtl grey\n" + triangle).mesh;
    EXPECT_EQ(mesh.faces.at(0).tone, 15);
    EXPECT_EQ(mesh.faces.at(1).tone, 12);
}

TEST_F(MeshColours, AColourBetweenRampsFallsToTheOneThatItLooksLike) {
    EXPECT_EQ(face_with("Kd 1 0.62 0.22").ramp, Ramp::fire) << "light orange is not brown";
    for (const auto& [texel, ramp] : {std::pair(Rgba{150, 108, 28, 255}, Ramp::fire),
                                      {{240, 200, 40, 255}, Ramp::yellow},
                                      {{110, 70, 45, 255}, Ramp::rust},
                                      {{68, 68, 77, 255}, Ramp::grey},
                                      {{135, 138, 165, 255}, Ramp::steel},
                                      {{0, 150, 135, 255}, Ramp::cyan},
                                      {{110, 70, 150, 255}, Ramp::violet}}) {
        folder.write("one.png", png(1, {texel}));
        EXPECT_EQ(face_with("map_Kd one.png", triangle_at(0, 0)).ramp, ramp) << testing::PrintToString(texel);
    }
}

TEST_F(MeshColours, BlendersLibrariesAreInLinearLight) {
    folder.write("m.mtl", "# Blender MTL File\nnewmtl m\nKd 0.147 0.147 0.147\n");  // 0.42 in sRGB
    EXPECT_EQ(load("m.obj", "mtllib m.mtl\nusemtl m\n" + triangle).faces.at(0).tone, 10);
}

TEST_F(MeshColours, EachFaceTakesItsPlaceInAnAtlas) {
    const std::string faces =
        triangle_at(0.25, 0.75) + triangle_at(0.75, 0.75) + triangle_at(0.25, 0.25) + triangle_at(1.75, -0.75);
    EXPECT_THAT(ramps_of(with_material("map_Kd four.png", faces).mesh),
                ElementsAre(Ramp::red, Ramp::green, Ramp::blue, Ramp::yellow));
    EXPECT_EQ(face_with("map_Kd -o 0.5 0.5 0 -bm 1 four.png", triangle_at(0.25, 0.25)).ramp, Ramp::green);
    EXPECT_EQ(face_with("map_Kd -s 1 3 four.png", triangle_at(0.25, 0.25)).ramp, Ramp::red);
    EXPECT_EQ(face_with("map_Kd -clamp on four.png", triangle_at(1.25, 0.25)).ramp, Ramp::yellow);
    EXPECT_EQ(face_with("Kd 1 0 0\nmap_Kd four.png", triangle_at(0.75, 0.25)).ramp, Ramp::red);
}

TEST_F(MeshColours, AFaceTakesTheColourThatCoversMostOfIt) {
    std::vector<Rgba> stripes(64, {40, 80, 220, 255});
    std::fill_n(stripes.begin() + 28, 8, Rgba{255, 255, 0, 255});  // through the centre
    folder.write("stripe.png", png(64, stripes));
    const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nf 1/1 2/2 3/2 4/1\n";
    EXPECT_EQ(face_with("map_Kd stripe.png", square).ramp, Ramp::blue);
}

TEST_F(MeshColours, TheTrianglesOfAPanelInAGradientShareOneTone) {
    std::vector<Rgba> gradient;
    for (std::uint8_t level = 100; level < 180; ++level) gradient.push_back({level, level, level, 255});
    folder.write("gradient.png", png(80, gradient));
    const std::string lists = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 1 5\nvt 0 0\nvt 0.99 0\nf 1/1 2/2 3/2\n";
    const mesh::MeshData flat = with_material("map_Kd gradient.png", lists + "f 1/1 3/2 4/1\n").mesh;
    EXPECT_EQ(flat.faces.at(0).tone, flat.faces.at(1).tone);
    const mesh::MeshData folded = with_material("map_Kd gradient.png", lists + "f 1/1 3/2 5/1\n").mesh;
    EXPECT_GT(folded.faces.at(0).tone, folded.faces.at(1).tone);
}

TEST_F(MeshColours, VerticesAndFacesColourThemselvesInEveryFormat) {
    const auto ramp_of = [this](const std::string& name, const std::string& contents) {
        return load(name, contents).faces.at(0).ramp;
    };
    EXPECT_EQ(ramp_of("v.obj", "v 0 0 0 0 0 1\nv 1 0 0 0 0 1\nv 0 1 0 0 0 255\nf 1 2 3\n"), Ramp::blue);
    EXPECT_EQ(ramp_of("f.off", "OFF\n3 1 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 0 0 255\n"), Ramp::blue);
    EXPECT_EQ(
        ramp_of("v.off", "CNOFF\n3 1 0\n0 0 0 1 0 0 0 1 0 1\n1 0 0 1 0 0 0 1 0 1\n0 1 0 1 0 0 0 1 0 1\n3 0 1 2\n"),
        Ramp::green);

    const std::string vertices =
        "ply\nformat ascii 1.0\ncomment TextureFile four.png\nelement vertex 3\nproperty float x\nproperty float y\n";
    const std::string rgb = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
    EXPECT_EQ(ramp_of("v.ply", vertices + rgb + faces + "end_header\n0 0 200 0 0\n1 0 200 0 0\n0 1 200 0 0\n3 0 1 2\n"),
              Ramp::red);
    EXPECT_EQ(ramp_of("f.ply", vertices + faces + rgb + "end_header\n0 0\n1 0\n0 1\n3 0 1 2 0 0 200\n"), Ramp::blue);
    EXPECT_EQ(
        ramp_of("t.ply",
                vertices + faces +
                    "property list uchar float texcoord\nend_header\n0 0\n1 0\n0 1\n3 0 1 2 6 .7 .7 .8 .7 .7 .8\n"),
        Ramp::green);

    const auto stl = [](std::string title, std::uint16_t spare) {
        title.resize(80);
        return title + raw(1) + raw(std::array<float, 12>{0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + raw(spare);
    };
    EXPECT_EQ(ramp_of("viscam.stl", stl("", 0x801F)), Ramp::blue);
    EXPECT_EQ(ramp_of("materialise.stl", stl("COLOR=\x10\xF0\x10\xFF", 0x001F)), Ramp::red);
    EXPECT_EQ(ramp_of("default.stl", stl("COLOR=\x10\xF0\x10\xFF", 0x801F)), Ramp::green);
}

TEST_F(MeshColours, TheModderSaysWhichMaterialOrColourIsTheTeamsOrGlows) {
    const std::string faces = triangle_at(0.25, 0.75) + triangle_at(0.75, 0.75) + "usemtl Trim\n" + triangle;
    const auto finishes = [&](const ChosenFinishes& chosen) {
        std::vector<Finish> found;
        for (const mesh::Face& face :
             with_material("map_Kd four.png\nnewmtl Trim", faces, {.chosen = chosen}).mesh.faces)
            found.push_back(face.finish);
        return found;
    };
    EXPECT_THAT(finishes({.team = {"trim"}}), ElementsAre(Finish::matte, Finish::matte, Finish::team));
    EXPECT_THAT(finishes({.team = {mesh::Rgb{230, 40, 30}}, .glow = {mesh::Rgb{30, 180, 60}}}),
                ElementsAre(Finish::team, Finish::glow, Finish::matte));
    expect_refusal("m.obj", "mtllib m.mtl\nusemtl m\n" + faces,
                   R"(no face matches "#0000ff" in mesh_team: its main materials and colours are "m", "Trim", )",
                   {.chosen = {.team = {mesh::Rgb{0, 0, 255}}}});
    EXPECT_THAT(with_material("map_Kd four.png", triangle_at(0.25, 0.75)).choices.colours,
                ElementsAre(mesh::Rgb{200, 30, 30}));
}

TEST_F(MeshColours, AnInvisibleMaterialIsLeftOutUnlessAllAre) {
    EXPECT_EQ(with_material("d 0\nnewmtl solid\nd 0.5", triangle + "usemtl solid\n" + triangle).mesh.faces.size(), 1U);
    EXPECT_EQ(with_material("d 0").mesh.faces.size(), 1U);
}

TEST_F(MeshColours, ATextureIsFoundAsOnTheModellersMachine) {
    folder.write("Textures/Hull Paint.PNG", four_colours_png());
    for (const std::string name : {"textures\\hull paint.png", "./Textures/Hull Paint.PNG",
                                   "C:\\Users\\me\\Hull Paint.png", "/home/me/four.png"}) {
        EXPECT_EQ(face_with("map_Kd " + name, triangle_at(0.75, 0.75)).ramp, Ramp::green) << name;
    }
}

TEST_F(MeshColours, WhatSpoilsOnlyTheColoursIsAWarningThatNamesIt) {
    const LoadedMesh lost = load_all("lost.obj", "mtllib gone.mtl\nusemtl team\n" + triangle);
    EXPECT_THAT(lost.warnings, ElementsAre(HasSubstr("lost.obj: its material library \"gone.mtl\" is missing")));
    EXPECT_EQ(lost.mesh.faces.at(0).finish, Finish::team);
    EXPECT_THAT(lost.side_files, testing::Contains(folder.path() / "gone.mtl"));

    const LoadedMesh plain =
        with_material("Kd 0 0 1\nmap_Kd gone.png\nnewmtl unused\nmap_Kd other.png", triangle_at(0, 0));
    EXPECT_THAT(plain.warnings, ElementsAre(HasSubstr("its texture \"gone.png\" is missing")));
    EXPECT_EQ(plain.mesh.faces.at(0).ramp, Ramp::blue);

    folder.write("wide.png", png(8193, std::vector<Rgba>(8193)));
    folder.write("cut.png", four_colours_png().substr(0, 50));
    folder.write("other.dds", "DDS and so on");
    for (const auto& [statement, warning] : {std::pair("map_Kd wide.png", "is 8193x1, and the limit is 8192"),
                                             {"map_Kd cut.png", "\"cut.png\" is damaged"},
                                             {"map_Kd other.dds", "\"other.dds\" is not a PNG"},
                                             {"map_Kd -mm 0.2 1 four.png", "\"-mm\" is not supported"},
                                             {"map_d four.png", "map_d \"four.png\" is not supported"},
                                             {"Kd spectral tin.rfl", "line 2 has \"spectral\""}}) {
        EXPECT_THAT(with_material(statement).warnings, ElementsAre(HasSubstr(warning)));
    }
    EXPECT_THAT(with_material("", "usemtl typo\n" + triangle).warnings,
                ElementsAre(HasSubstr("\"typo\" is in no material library")));
}

TEST_F(MeshColours, EveryFaceMayHaveItsOwnMaterial) {
    std::string library;
    std::string faces;
    for (int i = 0; i < 20'000; ++i) {
        library += fmt::format("newmtl m{}\nKd {} 0 {}\n", i, i % 2, 1 - i % 2);
        faces += fmt::format("usemtl m{}\n{}", i, triangle);
    }
    const std::vector<Ramp> ramps = ramps_of(with_material(library, faces).mesh);
    EXPECT_EQ(std::ranges::count(ramps, Ramp::red), 10'000);
    EXPECT_EQ(std::ranges::count(ramps, Ramp::blue), 10'000);
}

}  // namespace
}  // namespace farplane::bake
