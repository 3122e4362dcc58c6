#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "client/tools/model_viewer.hpp"
#include "client/tools/subject_loader.hpp"
#include "shared/system/folders.hpp"
#include "tests/support/error_text.hpp"
#include "tests/support/scratch_folder.hpp"

namespace farplane::tools {
namespace {

using testing::HasSubstr;

// Its nose is 30 along -z in the file.
constexpr std::string_view dart_obj = "v 0 0 -30\nv -9 0 30\nv 9 0 30\nf 1 2 3\n";
constexpr std::string_view dart_toml = R"(based_on = "fighter"
title = "Dart"
mesh = "dart.obj"
radius = 60
muzzles = [[15, 0, 0]]
engines = [{ position = [0, 0, -30], radius = 6 }]
)";

const Guide& guide_of(const Subject& subject, std::string_view label) {
    const auto found = std::ranges::find(subject.guides, label, &Guide::label);
    return subject.guides.at(static_cast<std::size_t>(found - subject.guides.begin()));
}

// A change is reported when a second look finds nothing more.
bool notices_a_change(SubjectLoader& loader) {
    return !loader.should_reload() && loader.should_reload() && !loader.should_reload();
}

struct View : testing::Test, ScratchFolder {
    View() { write("meshes/dart.obj", dart_obj); }

    std::filesystem::path ship = write("ships/dart.toml", dart_toml);
};

TEST_F(View, AShipHasItsGuidesInProportionToItsMesh) {
    const Subject subject = SubjectLoader(ship, {}).load();
    EXPECT_EQ(subject.name, "Dart");
    const double scale = subject.mesh.vertices().front().z.to_double() / 30;
    const auto sphere = std::ranges::find(subject.guides, Guide::Shape::sphere, &Guide::shape);
    EXPECT_NEAR(sphere->radius.to_double(), 60 * scale, 0.01);
    EXPECT_NEAR(guide_of(subject, "muzzle 1").position.x.to_double(), 15 * scale, 0.01);
    EXPECT_NEAR(guide_of(subject, "engine 1").position.z.to_double(), -30 * scale, 0.01);
    EXPECT_NEAR(guide_of(subject, "engine 1").radius.to_double(), 6 * scale, 0.01);
    EXPECT_GT(guide_of(subject, "z forward").position.z, sphere->radius);
}

TEST_F(View, FindsAThingByItsNameOrItsFile) {
    EXPECT_EQ(SubjectLoader("DART", {path()}).load().name, "Dart");
    EXPECT_TRUE(SubjectLoader(assets_folder() / "arenas/belt.toml", {}).load().arena);
    const auto error_for = [](const std::filesystem::path& target) {
        return error_text([&] { std::ignore = SubjectLoader(target, {}).load(); });
    };
    EXPECT_THAT(error_for("figter"), HasSubstr("did you mean \"fighter\""));
    EXPECT_THAT(error_for(path() / "ships/lost.toml"), HasSubstr("no such file"));
    EXPECT_THAT(error_for(write("tuning.toml", "")), HasSubstr("is not in a mod's ships"));
}

TEST_F(View, AShipIsReadAgainWhenAnyFileOfItsModChanges) {
    SubjectLoader loader(ship, {});
    std::ignore = loader.load();
    EXPECT_FALSE(notices_a_change(loader));

    write("ships/dart.toml", std::string(dart_toml) + "mas = 2\n");
    EXPECT_TRUE(notices_a_change(loader));
    EXPECT_THAT(error_text([&] { std::ignore = loader.load(); }), HasSubstr("dart.toml:7"));

    write("ships/dart.toml", dart_toml);
    write("meshes/dart.obj", std::string(dart_obj) + "f 3 2 1\n");
    EXPECT_TRUE(notices_a_change(loader));
    EXPECT_EQ(loader.load().mesh.faces().size(), 2U);
}

TEST_F(View, AMeshIsReadAgainWhenAFileThatItLackedArrives) {
    SubjectLoader loader(write("red.obj", "mtllib red.mtl\nusemtl red\n" + std::string(dart_obj)), {});
    EXPECT_THAT(loader.load().warnings, testing::ElementsAre(HasSubstr("\"red.mtl\" is missing")));
    write("red.mtl", "newmtl red\nKd 1 0 0\n");
    EXPECT_TRUE(notices_a_change(loader));
    EXPECT_EQ(loader.load().mesh.faces().front().ramp, mesh::Ramp::red);
}

TEST_F(View, AnErrorShowsUntilTheNextGoodVersionWhichKeepsTheSwitches) {
    const Subject subject = SubjectLoader(ship, {}).load();
    ModelViewer viewer(subject);
    const auto picture = [&viewer] { return render::encode_png(viewer.draw({320, 200})); };
    const std::string with_guides = picture();
    viewer.press('x');
    const std::string without = picture();
    EXPECT_NE(without, with_guides);
    viewer.show_error("dart.toml:7: unknown key");
    EXPECT_NE(picture(), without);
    viewer.show(subject);
    EXPECT_EQ(picture(), without);
}

}  // namespace
}  // namespace farplane::tools
