#include "shared/bake/baker.hpp"
#include "shared/bake/mesh_build/topology.hpp"
#include "tests/shared/bake/model_files.hpp"

namespace farplane::bake {
namespace {

using mesh::Finish;
using mesh_build::count_triangles;
using testing::ElementsAre;
using testing::HasSubstr;

class ModelInAMod : public ModelFiles {
protected:
    // The ship's shape, as a client would get it.
    sim::Shape bake_ship(const std::string& keys) {
        folder.write("ships/dart.toml", "based_on = 'fighter'\nmesh = 'dart.obj'\nmesh_length = 60\n" + keys);
        report = {};
        const content::Library library = bake_library(std::array{folder.path()}, report);
        if (!library.pack) return {};
        const sim::Content& content = library.content();
        return content[content[sim::find_class(content, "dart").value()].shape];
    }

    Report report;
};

TEST_F(ModelInAMod, KeysChooseTheTeamsFacesAndThoseThatGlow) {
    folder.write("meshes/dart.mtl", "newmtl hull\nKd 0.21\nnewmtl trim\nKd 1 0.5 0\nnewmtl lamp\nKd 0 1 1\n");
    folder.write("meshes/dart.obj", "mtllib dart.mtl\nusemtl hull\n" + obj_cube(0, 0, 0, 1) + "usemtl trim\n" +
                                        obj_cube(0, 0, 2, 1) + "usemtl lamp\n" + obj_cube(0, 0, 4, 1));
    folder.write("meshes/far.obj", obj_cube(0, 0, 0, 1));
    const sim::Shape shape = bake_ship("mesh_team = '#f08010'\nmesh_glow = ['Lamp']\ndistant_mesh = 'far.obj'");
    ASSERT_THAT(report.errors, testing::IsEmpty());
    EXPECT_EQ(shape.close.faces()[0].tone, 5);
    EXPECT_EQ(shape.close.faces()[6].finish, Finish::team);
    EXPECT_EQ(shape.close.faces()[12].finish, Finish::glow);

    bake_ship("mesh_team = 'trin'");
    EXPECT_THAT(report.errors,
                ElementsAre(testing::AllOf(HasSubstr("dart.toml:2"), HasSubstr("no face matches \"trin\""),
                                           HasSubstr("\"trim\""))));
}

TEST_F(ModelInAMod, AMeshOverTheLimitIsSimplifiedAndGetsADistantOne) {
    folder.write("meshes/dart.obj", "mtllib lost.mtl\n" + obj_ball(40, 40));
    const sim::Shape shape = bake_ship("");
    EXPECT_THAT(count_triangles(shape.close.faces()), testing::AllOf(testing::Gt(3600U), testing::Le(4000U)));
    EXPECT_THAT(count_triangles(shape.distant.faces()), testing::AllOf(testing::Gt(100U), testing::Le(200U)));
    EXPECT_THAT(report.warnings, ElementsAre(HasSubstr("\"lost.mtl\" is missing")));

    folder.write("meshes/far.obj", obj_cube(0, 0, 0, 1));
    EXPECT_EQ(bake_ship("distant_mesh = 'far.obj'").distant.faces().size(), 6U);
}

}  // namespace
}  // namespace farplane::bake
