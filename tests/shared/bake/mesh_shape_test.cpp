#include <numbers>

#include "shared/bake/mesh_build/topology.hpp"
#include "shared/bake/mesh_build/winding.hpp"
#include "tests/shared/bake/model_files.hpp"

namespace farplane::bake {
namespace {

using mesh_build::count_triangles;

const std::string pad = "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf -4 -3 -2 -1\n";

class MeshShape : public ModelFiles {
protected:
    Fixed up_of_first_face(const std::string& obj) { return mesh::Mesh(load("m.obj", obj)).face_normals().front().y; }

    // How many backs are added where every face is two-sided.
    std::size_t backs_of(const std::string& obj) {
        const mesh::MeshData mesh = load("m.obj", obj);
        const std::vector<bool> all(mesh.faces.size(), true);
        return mesh_build::with_visible_backs(mesh, all).faces.size() - mesh.faces.size();
    }
};

TEST_F(MeshShape, CratesOnAPadKeepTheirWindingAndSoDoesThePad) {
    std::string crates;
    std::string inverted_crates;
    for (int i = 0; i < 8; ++i) {
        crates += obj_cube(2 * i - 8, 1, 0, 1);
        inverted_crates += obj_cube(2 * i - 8, 1, 0, -1);
    }
    for (const std::string& cargo : {crates, inverted_crates}) {
        EXPECT_EQ(up_of_first_face(pad + cargo), 1_fx);
        EXPECT_NEAR(volume(load("m.obj", pad + cargo)), 8, 0.01);
    }
}

TEST_F(MeshShape, AFineDishThatFacesUpIsNotTakenForASolid) {
    EXPECT_GT(up_of_first_face(obj_ball(40, 20, true)), 0.9_fx);
}

TEST_F(MeshShape, ASolidWithASmallHoleIsTurnedRightSideOut) {
    EXPECT_GT(volume(load("m.obj", obj_ball(40, 39, true))), 4000);
}

TEST_F(MeshShape, AHollowAndAnOutlineFaceInwardOnPurpose) {
    EXPECT_NEAR(volume(load("hollow.obj", obj_cube(0, 0, 0, 4) + obj_cube(0, 0, 0, -2))), 64 - 8, 0.01);
    EXPECT_NEAR(volume(load("outline.obj", obj_cube(0, 0, 0, 4) + obj_cube(0, 0, 0, -5))), 64 - 125, 0.01);
}

TEST_F(MeshShape, OnlyABackThatCanBeSeenIsAdded) {
    const std::string cube = obj_cube(0, 0, 0, 4);
    const std::string cube_without_last_face = cube.substr(0, cube.rfind('f'));
    EXPECT_EQ(backs_of(pad), 1U);
    EXPECT_EQ(backs_of(cube), 0U);
    EXPECT_EQ(backs_of(cube_without_last_face), 5U);
    EXPECT_EQ(backs_of(cube_without_last_face + "f -7 -5 -1 -3\n"), 1U) << "one face is wound the wrong way";
    EXPECT_EQ(backs_of(obj_cube(0, 0, 0, 30) + pad), 0U) << "the pad is inside the cube";
    EXPECT_EQ(backs_of(obj_cube(0, 0, 0, 50) + obj_cube(0, 0, 0, -40) + pad), 1U) << "the pad is in a hangar";
}

TEST_F(MeshShape, AMeshOverTheLimitKeepsItsShapeAndItsColoursAndSoDoesItsDistantVersion) {
    folder.write("m.mtl", "newmtl north\nKd 1 0 0\nnewmtl south\nKd 0 0 0.4\n");
    const LoadedMesh ball = load_all("m.obj", "mtllib m.mtl\n" + obj_ball(60, 60), {.max_triangles = 4000});
    const double true_volume = 4 * std::numbers::pi * 1000 / 3;
    EXPECT_THAT(count_triangles(ball.mesh.faces), testing::AllOf(testing::Le(4000U), testing::Gt(3600U)));
    EXPECT_NEAR(volume(ball.mesh), true_volume, true_volume * 0.02);
    ASSERT_TRUE(ball.distant);
    EXPECT_LE(count_triangles(ball.distant->faces), 200U);
    EXPECT_NEAR(volume(*ball.distant), true_volume, true_volume * 0.2);

    for (const mesh::Mesh& mesh : {mesh::Mesh(ball.mesh), mesh::Mesh(*ball.distant)}) {
        for (std::size_t i = 0; i < mesh.faces().size(); ++i) {
            const Fixed height = mesh.face_centres()[i].y;
            if (abs(height) < 2_fx) continue;
            EXPECT_EQ(mesh.faces()[i].ramp, height > 0_fx ? mesh::Ramp::red : mesh::Ramp::blue);
            EXPECT_EQ(mesh.faces()[i].tone, height > 0_fx ? 15 : 7);
        }
    }
}

TEST_F(MeshShape, ManyLoosePiecesAreBroughtWithinTheLimitToo) {
    std::string cubes;
    for (int i = 0; i < 1000; ++i) {
        const std::array place{i % 10, i / 10 % 10, i / 100};
        cubes += obj_cube(place[0], place[1], place[2], 0.8);
    }
    const mesh::MeshData mesh = load("m.obj", cubes, {.max_triangles = 4000});
    EXPECT_THAT(count_triangles(mesh.faces), testing::AllOf(testing::Le(4000U), testing::Gt(1000U)));
}

TEST_F(MeshShape, AMeshWithinTheLimitIsLeftAsItIs) {
    const LoadedMesh ball = load_all("m.obj", obj_ball(10, 10), {.max_triangles = 4000});
    EXPECT_EQ(ball.mesh, load("m.obj", obj_ball(10, 10)));
    EXPECT_FALSE(ball.distant);
}

}  // namespace
}  // namespace farplane::bake
